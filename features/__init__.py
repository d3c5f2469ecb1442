"""Tables in, features out. Each family is a file of its name under `token`, `mention`, `pair` or `name`."""

from features.columns import Column, binned, unordered
from features.declaration import Family, Feature, family, feature
from features.mentions import Mentions, Pairs
from features.tokens import Tokens

__all__ = ["Column", "Family", "Feature", "Mentions", "Pairs", "Tokens", "binned", "family", "feature", "unordered"]
