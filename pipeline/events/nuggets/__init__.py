"""Methods that find nuggets and their types. Each has `fit` and `predict`."""
