"""Semantic roles in the style of PropBank: the labeller behind the `roles` layer, its training and its scoring."""
