"""Tying each nominal to a name of its document, whose link it then takes."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from features import Column, Feature, Tokens, binned, feature
from features.columns import running_count
from features.matrix import FeatureMatrix
from learners.svm import Svm
from pipeline.entities.mention import NAME, NIL, Named
from pipeline.entities.spans import bounds_of
from pipeline.events.weights import Weights

WINDOW = 100  # tokens that the paper's rule looks back
BEFORE, AFTER = 10, 3  # names of its type among which a learned tie chooses
NEAR = 3  # tokens from a name within which a noun describes it
COST = 0.03


def tie_by_rule(tokens: Tokens, mentions: Sequence[Named]) -> list[Named]:
    """The paper's: the closest mention to the left of the same type, which is a name or the same nominal.

    `mentions` are in text order. A nominal that has none within the window is left with no link, to be discarded.
    """
    places, tied = bounds_of(tokens, mentions)[0].tolist(), []
    latest: dict[tuple[str, str, str], tuple[int, str]] = {}
    for place, mention in zip(places, mentions, strict=True):
        keys = [(mention.doc_id, mention.type, form) for form in ("", mention.text)]
        if mention.kind != NAME:
            at, link = max((latest[key] for key in keys if key in latest), default=(place, ""))
            mention = mention._replace(link=link if place - at <= WINDOW else "")
        if mention.link:
            latest[keys[mention.kind != NAME]] = place, mention.link
        tied.append(mention)
    return tied


def learn_ties(tokens: Tokens, gold: Sequence[Named], seed: int) -> Weights:
    nominal, name = _choices(gold)
    links = Column.of([each.link if each.link != NIL else "" for each in gold])
    right = (nominal != name) & (links.take(nominal) == links.take(name)) & (links.take(name) != "")
    right |= (nominal == name) & (np.bincount(nominal, right, len(gold))[nominal] == 0)
    features = FeatureMatrix.from_features(len(right), _described(tokens, gold, nominal, name))
    svm = Svm(cost=COST, seed=seed).fit(features.csr(), right.astype(np.intp), 2)
    return Weights.of(features.ids[svm.columns_], svm.weights_[:, 1], {})


def tie_as_learned(tokens: Tokens, mentions: Sequence[Named], weights: Weights) -> list[Named]:
    """A nominal takes the name that scores best, or stands alone."""
    nominal, name = _choices(mentions)
    scores = weights.scores(FeatureMatrix.from_features(len(name), _described(tokens, mentions, nominal, name)))
    order, tied = np.lexsort((-scores, nominal)), list(mentions)
    for best in order[np.diff(nominal[order], prepend=-1) > 0]:
        tied[nominal[best]] = tied[nominal[best]]._replace(link=mentions[name[best]].link or NIL)
    return tied


def _choices(mentions: Sequence[Named]) -> tuple[np.ndarray, np.ndarray]:
    """Each nominal with itself, which stands for no name, then with earlier names and later ones, nearest first."""
    names, pairs = defaultdict(list), []
    for at, mention in enumerate(mentions):
        if mention.kind == NAME:
            names[mention.doc_id, mention.type].append(at)
    for at, mention in enumerate(mentions):
        if mention.kind != NAME:
            own = names[mention.doc_id, mention.type]
            cut = bisect_left(own, at)
            pairs += [(at, other) for other in (at, *own[max(cut - BEFORE, 0) : cut][::-1], *own[cut : cut + AFTER])]
    nominal, name = np.array(pairs, np.intp).reshape(-1, 2).T
    return nominal, name


def _described(tokens: Tokens, mentions: Sequence[Named], nominal: np.ndarray, name: np.ndarray) -> Iterator[Feature]:
    if not len(nominal) or not len(tokens):
        return
    starts, stops = bounds_of(tokens, mentions)
    starts, stops = starts.clip(max=len(tokens) - 1), stops.clip(min=1)
    head, first, last = tokens.at(stops[nominal] - 1), tokens.at(starts[name]), tokens.at(stops[name] - 1)
    kind, side, alone = Column.of([each.type for each in mentions]).take(name), np.sign(name - nominal), name == nominal
    rank = running_count(nominal, side)
    gap = np.where(side > 0, starts[name] - stops[nominal], starts[nominal] - stops[name])
    near, before = binned(gap, -1, 0, 1, 2, 3, 5, 8, 15, 30, 60, 120), tokens.at(starts[nominal]).shift(-1).lemma
    yield feature("alone", kind, where=alone)
    yield feature("rank", side, rank, kind)
    yield feature("gap", side, near, kind)
    yield feature("sentences", side, binned(abs(head.sentence - first.sentence), 0, 1, 2, 4), rank.clip(max=2))
    yield feature("lemma", head.lemma, side, rank.clip(max=1))
    yield feature("word_before", before, side, rank.clip(max=1))
    yield feature("word_after", head.shift(1).lemma, side, rank.clip(max=1))
    yield feature("before_name", first.shift(-1).lemma, side, gap < 8, where=~alone)
    yield feature("after_name", last.shift(1).lemma, side, gap < 8, where=~alone)
    yield feature("lemma+first", head.lemma, first.lemma, where=~alone)
    yield feature("lemma+last", head.lemma, last.lemma, where=~alone)

    entities = [(each.doc_id, each.type, each.text.lower().rpartition(" ")[2]) for each in mentions]
    counts, nouns, lemmas = Counter(entities), defaultdict(set), tokens.lemma.codes.tolist()
    for entity, start, stop in zip(entities, starts.tolist(), stops.tolist(), strict=True):
        nouns[entity].update(lemmas[max(start - NEAR, 0) : stop + NEAR])
    pairs = list(zip((entities[at] for at in name), head.lemma.codes.tolist(), strict=True))
    yield feature("uses", binned(np.array([counts[entity] for entity, _ in pairs]), 1, 2, 4, 8), gap < 8, where=~alone)
    yield feature("described_so", np.array([noun in nouns[entity] for entity, noun in pairs]), gap < 8, where=~alone)
