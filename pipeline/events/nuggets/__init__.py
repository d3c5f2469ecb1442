"""Methods that find nuggets and their types. Each has `fit`, `predict`, and `propose`, which adds raw scores."""
