"""The `neural` system: a frozen network reads each claim beside its passage, and linear layers learn from that."""
