"""The stages of Sluice as plain Python."""
