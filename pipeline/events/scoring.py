"""Scoring event mentions, in memory or in TBF files."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from evaluation.nuggets import Nuggets, canonical
from evaluation.scores import Scores, score_corpus
from pipeline.corpus.document import Mention
from pipeline.corpus.tbf import read_tbf

Mentions = Mapping[str, Sequence[Mention]]


def score_mentions(gold: Mentions, system: Mentions, *, types: Collection[str] | None = None) -> Scores:
    """Score each document's mentions, whose order breaks ties. With `types`, other types are dropped on both sides."""
    kept = None if types is None else set(map(canonical, types))
    return score_corpus(
        {name: _nuggets(mentions, kept) for name, mentions in gold.items()},
        {name: _nuggets(mentions, kept) for name, mentions in system.items()},
    )


def score_files(gold: Path, system: Path, *, encoding: str = "utf-8", types: Collection[str] | None = None) -> Scores:
    """Score one character-style TBF file against another."""
    gold_mentions = read_tbf(gold, encoding=encoding)
    return score_mentions(gold_mentions, read_tbf(system, encoding=encoding, only=gold_mentions), types=types)


def _nuggets(mentions: Sequence[Mention], types: Collection[str] | None) -> Nuggets:
    if types is not None:
        mentions = [mention for mention in mentions if canonical(mention.type) in types]
    return Nuggets(
        spans=[mention.spans for mention in mentions],
        types=[canonical(mention.type) for mention in mentions],
        realis=[canonical(mention.realis) for mention in mentions],
        hoppers=[mention.hopper for mention in mentions],
    )
