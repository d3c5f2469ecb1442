"""Methods that decide the realis of nuggets. Each has `fit` and `predict`."""
