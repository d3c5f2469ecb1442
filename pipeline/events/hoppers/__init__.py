"""Methods that gather nuggets into hoppers. Each has `fit` and `predict`."""
