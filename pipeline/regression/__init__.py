"""The nightly regression. Only `events.py` knows what is scored; another job needs only its own `Run`."""
