"""An extractor on a shard of any size, a section at a time. Hoppers go on across the cuts in a long document."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

import numpy as np

from features import Tokens
from features.mentions import MAX_ANTECEDENTS
from pipeline.annotation.sections import in_sections, section, section_bounds
from pipeline.annotation.spans import document_numbers
from pipeline.events.alignment import Found
from pipeline.events.extractor import Extractor


def find_events(extractor: Extractor, tokens: Tokens, texts: Mapping[str, str], threshold: float | None) -> Found:
    parts = (extractor.find_events(own, texts, threshold=threshold) for own in in_sections(tokens))
    return _joined(extractor, tokens, parts)


def decide_hoppers(extractor: Extractor, tokens: Tokens, found: Found) -> Found:
    """A mention belongs to the section where it begins. That of a document with no words goes with the first."""
    bounds, numbers = section_bounds(tokens), document_numbers(tokens)
    firsts = tokens.at(np.array(bounds[1:-1], np.intp))
    cuts = firsts.document << 32 | np.where(np.isin(firsts.index, tokens.table.document_bounds), 0, firsts.begin)
    places = np.searchsorted(cuts, [numbers.get(name, 0) << 32 | min(each.spans)[0] for name, each in found], "right")
    parts = (
        extractor.decide_hoppers(own, [found[row] for row in np.flatnonzero(places == number)])
        for number, own in enumerate(in_sections(tokens))
    )
    return _joined(extractor, tokens, parts)


def _joined(extractor: Extractor, tokens: Tokens, parts: Iterable[Found]) -> Found:
    """Where a section goes on with a document, its hoppers are decided again, after the last mentions before it."""
    document: Found = []  # the mentions so far, if it is a long one
    found: Found = []
    before = 0
    for (start, stop), part in zip(pairwise(section_bounds(tokens)), parts, strict=True):
        if start in tokens.table.document_bounds:
            document = []
        elif part:
            part = _linked(extractor, section(tokens, before, stop), document, part)
        document += part
        found += part
        before = start
    return found


def _linked(extractor: Extractor, tokens: Tokens, document: Found, part: Found) -> Found:
    """A hopper that has an earlier mention keeps its name. A new one is named by its place in the document."""
    doc_id, begin = part[0][0], tokens.begin[0]
    earlier = [each for each in document[-MAX_ANTECEDENTS:] if each[0] == doc_id and max(each[1].spans)[1] > begin]
    decided = [mention.hopper for _, mention in extractor.decide_hoppers(tokens, earlier + part)]
    own = [mention.hopper for _, mention in earlier] + [f"H{len(document) + at}" for at in range(1, len(part) + 1)]
    names = dict(zip(decided[::-1], own[::-1], strict=True))  # by a hopper's first mention
    hoppers = (names[name] for name in decided[len(earlier) :])
    return [(doc_id, mention._replace(hopper=name)) for (_, mention), name in zip(part, hoppers, strict=True)]
