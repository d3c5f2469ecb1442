"""FrameNet frames and their roles: the training data, the model and its scores."""
