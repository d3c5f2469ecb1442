"""The nightly regression. Only `events.py`, `entities.py` and `slots.py` know what is scored, each by its own `Run`."""
