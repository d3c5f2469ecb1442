from collections.abc import Iterator

from features import Feature, Pairs, family, feature
from features.semantics import SLOTS, argument, chain_names
from features.similarity import dice, shared


@family(needs=("arguments", "argument_roles", "lemma", "chain"))
def argument_match(pairs: Pairs) -> Iterator[Feature]:
    """Exact, fuzzy and coreferent matches between the two mentions' arguments, role by role and in any role."""
    heads = pairs.mention.everything.head
    for slot in SLOTS:
        fillers = argument(heads, slot)
        ours, theirs = (fillers.at(fillers.index[each.index]) for each in (pairs.mention, pairs.antecedent))
        both = ours.exists & theirs.exists
        corefer = (ours.chain == theirs.chain) & (ours.chain > 0)
        alike = ours.lemma.compare(theirs.lemma, dice) > 0.5
        yield feature(f"{slot}_match", ours.lemma == theirs.lemma, alike, corefer, where=both)
    fillers = heads.follow("arguments")
    yield feature("shared_role", where=shared(pairs, heads.argument_roles) > 0)
    yield feature("shared_argument", where=shared(pairs, fillers.lemma) > 0)
    yield feature("coreferent_argument", where=shared(pairs, chain_names(fillers.only(fillers.chain > 0))) > 0)
