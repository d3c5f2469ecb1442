"""Entity mentions scored against the gold, as a whole or by language, genre, kind or type."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

from evaluation.counts import Counts
from evaluation.entities import EntityScores, Label, Labels, count_entities, in_percent
from pipeline.corpus.document import Document
from pipeline.entities.formats.identifiers import genre_in, language_in
from pipeline.entities.formats.regions import Regions, outside
from pipeline.entities.mention import Named, one_to_a_span
from pipeline.errors import unknown

UNKNOWN = "unknown"


def score_entities(gold: Iterable[Named], system: Iterable[Named], *, excluded: Regions | None = None) -> EntityScores:
    """`{measure: {p, r, f1}}` in percent. Mentions that begin or end in an `excluded` region count on neither side."""
    return in_percent(entity_counts(gold, system, excluded=excluded))


def entity_counts(
    gold: Iterable[Named], system: Iterable[Named], *, excluded: Regions | None = None
) -> dict[str, Counts]:
    return count_entities(_labels(_scored(gold, excluded)), _labels(_scored(system, excluded)))


def score_groups(
    gold: Iterable[Named],
    system: Iterable[Named],
    by: Sequence[str],
    *,
    excluded: Regions | None = None,
    documents: Iterable[Document] = (),
) -> dict[str, EntityScores]:
    """The scores of each group, such as "es NAM" for `by=["language", "kind"]`. Both sides are filtered first.

    Language and genre are those of `documents`, or else what a document's id says.
    """
    known = {document.id: document for document in documents}
    language = cache(lambda doc_id: known[doc_id].language if doc_id in known else language_in(doc_id) or UNKNOWN)
    genre = cache(lambda doc_id: known[doc_id].genre if doc_id in known else genre_in(doc_id) or UNKNOWN)
    aspects: dict[str, Callable[[Named], str]] = {
        "language": lambda mention: language(mention.doc_id),
        "genre": lambda mention: genre(mention.doc_id),
        "kind": lambda mention: mention.kind,
        "type": lambda mention: mention.type,
    }
    for name in by:
        if name not in aspects:
            raise unknown("grouping", name, aspects)
    groups: dict[str, tuple[list[Named], list[Named]]] = {}
    for side, mentions in enumerate((gold, system)):
        for mention in _scored(mentions, excluded):
            groups.setdefault(" ".join(aspects[name](mention) for name in by), ([], []))[side].append(mention)
    return {name: score_entities(*groups[name]) for name in sorted(groups)}


def _scored(mentions: Iterable[Named], excluded: Regions | None) -> list[Named]:
    return one_to_a_span(outside(mentions, excluded) if excluded else mentions)


def _labels(mentions: Iterable[Named]) -> Labels:
    """A mention whose link is undecided is a NIL cluster of its own."""
    return {
        (span := each[:3]): Label((each.type, each.kind), each.link if each.is_linked else None, each.link or span)
        for each in mentions
    }
