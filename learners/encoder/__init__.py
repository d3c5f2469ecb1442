"""The encoder learner: a pretrained encoder gives each word a vector, and a task's network learns from those.

Only this package and its callers need the extra `neural`.
"""
