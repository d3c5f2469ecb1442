"""Pretrained encoders as stages and files, for the neural systems of every job."""
