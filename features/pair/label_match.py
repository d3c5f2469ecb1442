from collections.abc import Iterator

from features import Feature, Pairs, family, feature, unordered


@family()
def label_match(pairs: Pairs) -> Iterator[Feature]:
    """The two types, parent types and realis values, and whether they agree."""
    mention, antecedent = pairs.mention, pairs.antecedent
    parents = [each.type.map(lambda name: name.partition("_")[0]) for each in (mention, antecedent)]
    for name, (first, second) in {
        "type": (mention.type, antecedent.type),
        "parent_type": parents,
        "realis": (mention.realis, antecedent.realis),
    }.items():
        yield feature(f"{name}_pair", *unordered(first, second))
        yield feature(f"same_{name}", first == second)
