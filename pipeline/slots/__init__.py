"""Slot filler validation: which responses of a Cold Start run their own provenance supports."""
