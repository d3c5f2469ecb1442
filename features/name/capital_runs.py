from collections.abc import Iterator

from features import Feature, Tokens, binned, family, feature
from features.shapes import commonest, is_capitalised, kin_of, place_in, runs_of

JOINERS = ("de", "del", "la", "of", "the", "-", "&")


@family(needs=("word", "lemma"))
def capital_runs(tokens: Tokens) -> Iterator[Feature]:
    """The run of capitalised words that the token is in, and how the document writes that word elsewhere."""
    every, own = tokens.everything, tokens.index
    capital = is_capitalised(every)
    joins = every.word.isin(JOINERS)
    left, right = (is_capitalised(each) for each in (every.before(~joins), every.after(~joins)))
    first, last = runs_of(every, capital | (joins & left & right))
    size, kin = last.index - first.index + 1, kin_of(every)
    inside, place = first.exists[own], place_in(first.index == every.index, last.index == every.index).take(own)
    yield feature("run_place", place, binned(size[own], 1, 2, 3, 4), where=inside)
    widest = commonest(kin, first.word.codes, first.exists & (size > 1))[own]
    for name, rows, where in (("run", own, inside), ("run_elsewhere", widest, inside & (widest >= 0))):
        begin, end = tokens.at(first.index[rows]), tokens.at(last.index[rows])
        yield feature(f"{name}_first", begin.word, where=where)
        yield feature(f"{name}_last", end.word, where=where)
        yield feature(f"{name}_before", begin.shift(-1).lemma, where=where)
        yield feature(f"{name}_two_before", begin.shift(-2).lemma, begin.shift(-1).lemma, where=where)
        yield feature(f"{name}_after", end.shift(1).lemma, where=where)
        yield feature(f"{name}_two_after", end.shift(1).lemma, end.shift(2).lemma, where=where)
    small, large = (commonest(kin, capital, each)[own] >= 0 for each in (~capital, capital & ~every.starts_sentence))
    yield feature("case_elsewhere", small, large, capital[own], tokens.starts_sentence)
