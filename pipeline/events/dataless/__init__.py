"""MSEP, the dataless system of Peng, Song and Roth (2016): a few examples of each type are all its supervision."""
