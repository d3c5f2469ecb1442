"""The ways to learn from claims. Each module has `fit(examples, settings, seed)` and `leads(weights, examples)`.

A lead is above zero for a claim that seems correct. `units(examples)` tells what each claim's classifier is for.
"""
