"""A claim as the question that the network reads: the passage, cut to what bears on it, and the claim in words."""

from collections.abc import Iterator, Sequence
from string import Formatter

import numpy as np

from features import Pairs
from features.relations import FILLER, SUBJECT, Relation
from learners.encoder.windows import Text
from pipeline.slots.claims import Claim
from pipeline.slots.inventory import SLOTS

NEEDS = ("word", "relation")
ASKING = " Is it true that "
OMISSION = " ..."
REACH = 6  # tokens on each side of an argument
LEAST_OMITTED = 4  # tokens; leaving out fewer would save nothing
LONGEST_NAME = 80  # characters


def questions(pairs: Pairs, claims: Sequence[Claim]) -> Iterator[Text]:
    """The spans of each are those that `Entailment` takes."""
    relation, tokens = Relation(pairs), pairs.mention.head.everything
    words, is_apart = tokens.word.to_list(), np.append(True, tokens.begin[1:] != tokens.end[:-1])
    ends = np.array([[each.first.index, each.last.index] for each in relation.arguments.values()]).transpose(2, 0, 1)
    paths = np.split(relation.short_path.tokens.index, np.cumsum(relation.short_path.length))
    bounds, documents = tokens.table.document_bounds, pairs.mention.head.document
    for claim, arguments, path, document in zip(claims, ends, paths, documents, strict=False):
        text, places, previous = "", {}, None
        for token in _kept(arguments, path, *bounds[[document, document + 1]]):
            is_cut = previous not in (None, token - 1)
            text += OMISSION * is_cut + " " * bool(text and (is_cut or is_apart[token]))
            places[token], previous = (len(text), len(text) + len(words[token])), token
            text += words[token]
        spans = [(places.get(first, (0, 0))[0], places.get(last, (0, 0))[1]) for first, last in arguments]
        is_turned = (spans[0] < spans[1]) != (claim.subject_begin < claim.filler_begin)
        yield _asked(text + "." * (not text.endswith((".", "!", "?"))) + ASKING, spans, claim, is_turned)


def _kept(arguments: np.ndarray, path: np.ndarray, start: int, stop: int) -> list[int]:
    """The tokens near an argument or on the parse's path between the two, and any short run before those."""
    near = [np.arange(first - REACH, last + REACH + 1) for first, last in arguments]
    kept = np.unique(np.concatenate([[start - 1], *near, path - 1, path, path + 1]).clip(start - 1, stop - 1))
    gaps = np.flatnonzero(np.diff(kept) <= LEAST_OMITTED)
    return np.unique(np.concatenate([kept, *map(np.arange, kept[gaps], kept[gaps + 1])]))[1:].tolist()


def _asked(text: str, spans: list[tuple[int, int]], claim: Claim, is_turned: bool) -> Text:
    start, named = len(text), {}
    for words, role, _, _ in Formatter().parse(SLOTS[claim.slot].words.removesuffix(".")):
        name = " ".join(getattr(claim, role).split())[:LONGEST_NAME] if role else ""
        text += words[:1].lower() + words[1:] + name
        named[role] = len(text) - len(name), len(text)
    roles = (FILLER, SUBJECT) if is_turned else (SUBJECT, FILLER)
    return Text(f"{text}?", *np.array([*spans, *(named[role] for role in roles), (start, len(text))]).T)
