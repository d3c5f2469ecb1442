from collections.abc import Iterator

from features import Feature, Pairs, binned, family, feature
from features.relations import Relation


@family(needs=("relation", "lemma", "entity", "hypernyms"))
def claim_path(pairs: Pairs) -> Iterator[Feature]:
    """The words on the path and hanging from it, with lists cut short and names given by their types."""
    claims = Relation(pairs)
    path = claims.short_path
    tokens, steps, inner = path.tokens, path.steps, path.is_inner
    lemma = tokens.lemma.where(tokens.entity == "", tokens.entity).where(inner)
    yield feature("short_path", claims.joined(steps))
    yield feature("short_path_lemmas", claims.subject_first, claims.joined(lemma))
    yield feature("path_length", binned(path.length, 2, 3, 4, 5, 6, 8))
    yield feature("names_on_path", binned(claims.count(tokens, inner & (tokens.entity != "")), 0, 1, 2))
    yield feature("on_path", lemma, where=inner)
    yield feature("on_path+step", lemma, steps, where=inner)
    yield feature("on_path+order", lemma, claims.subject_first[tokens.rows], where=inner)
    yield feature("on_path+previous", lemma, path.shifted(steps, -1), where=inner)
    yield feature("on_path+next", lemma, path.shifted(steps, 1), where=inner)
    yield feature("two_on_path", lemma, path.shifted(lemma, 1))
    yield feature("two_steps", steps, path.shifted(steps, 1))
    yield feature("three_steps", path.shifted(steps, -1), steps, path.shifted(steps, 1))
    yield feature("on_path_is_a", tokens.only(inner & (tokens.entity == "")).hypernyms)
    beside = tokens.only(inner).children
    yield feature("beside_path", beside.lemma, where=beside.relation.isin(("compound", "amod", "poss", "neg", "conj")))
