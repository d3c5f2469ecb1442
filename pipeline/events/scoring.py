"""Scoring event mentions, in memory or in TBF files."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from evaluation.documents import OFFICIAL, Rules
from evaluation.editions import EDITIONS, TAC_2015, Edition, canonical
from evaluation.nuggets import ROWS, Nuggets
from evaluation.report import listed
from evaluation.scores import Scores, score_corpus
from pipeline.corpus.document import REALIS, Mention
from pipeline.corpus.ontology import TAC_TYPES
from pipeline.corpus.tbf import read_tbf
from pipeline.errors import SluiceError, unknown
from pipeline.events.token_spans import TokenSpans

Mentions = Mapping[str, Sequence[Mention]]
ALIGNMENTS = dict(zip(("span", "type", "realis", "all"), ROWS, strict=True))


def score_mentions(
    gold: Mentions, system: Mentions, *, types: Collection[str] | None = None, rules: Rules = OFFICIAL
) -> Scores:
    """Score each document's mentions, whose order breaks ties. With `types`, other types are dropped on both sides."""
    kept = None if types is None else set(map(canonical, types))
    scores = score_corpus(
        {name: _nuggets(mentions, kept, rules.edition) for name, mentions in gold.items()},
        {name: _nuggets(mentions, kept, rules.edition) for name, mentions in system.items()},
        rules,
    )
    return _warned(scores, _strange_types(types, gold, system)) if types else scores


def score_files(
    gold: Path,
    system: Path,
    *,
    encoding: str = "utf-8",
    types: Collection[str] | None = None,
    tokens: Path | None = None,
    edition: int = 2017,
    align: str = "type",
    threshold: float = 1.0,
    hoppers: bool = True,
) -> Scores:
    """Score one TBF file against another. Spans are token ids if `tokens` names the folder of their tables."""
    rules = _rules(edition, align, threshold, hoppers)
    if rules.edition is TAC_2015 and tokens is None:
        raise SluiceError("The 2015 edition scores token ids. Name the folder of their tables with --tokens.")
    token_spans = None if tokens is None else TokenSpans(tokens, rules.edition, encoding)
    read = token_spans.read if token_spans else partial(read_tbf, encoding=encoding)
    expected = read(gold, hoppers=hoppers)
    found = read(system, only=expected, hoppers=hoppers)
    warnings = [*_strange_realis(gold, expected), *_strange_realis(system, found)]
    scores = score_mentions(expected, found, types=types, rules=rules)
    return _warned(scores, token_spans.warnings + warnings if token_spans else warnings)


def _rules(edition: int, align: str, threshold: float, hoppers: bool) -> Rules:
    if edition not in EDITIONS:
        raise SluiceError(f'There is no edition "{edition}". The choices are: {", ".join(map(str, EDITIONS))}.')
    if align not in ALIGNMENTS:
        raise unknown("alignment", align, ALIGNMENTS)
    if not 0 < threshold <= 1:
        raise SluiceError(f"The threshold is an overlap above 0 and at most 1, not {threshold:g}. The default is 1.")
    return Rules(EDITIONS[edition], ALIGNMENTS[align], threshold, hoppers)


def _nuggets(mentions: Sequence[Mention], kept: Collection[str] | None, edition: Edition) -> Nuggets:
    if kept is not None:
        mentions = [mention for mention in mentions if canonical(mention.type) in kept]
    return Nuggets(
        spans=[mention.spans for mention in mentions],
        types=[edition.spelling(mention.type) for mention in mentions],
        realis=[edition.spelling(mention.realis) for mention in mentions],
        hoppers=[mention.hopper for mention in mentions],
    )


def _strange_types(types: Collection[str], gold: Mentions, system: Mentions) -> list[str]:
    """A mistyped name would drop all mentions of its type in silence."""
    used = {mention.type for mentions in chain(gold.values(), system.values()) for mention in mentions}
    known = set(map(canonical, chain(used, TAC_TYPES)))
    strange = [name for name in types if canonical(name) not in known]
    return [f"The list has {listed(strange, 'type')} that neither side nor TAC uses. Check it."] if strange else []


def _strange_realis(path: Path, documents: Mentions) -> list[str]:
    used = {mention.realis for mentions in documents.values() for mention in mentions}
    strange = sorted(realis for realis in used if realis is not None and realis not in REALIS)
    return [f"{path}: has {listed(strange, 'realis value')} other than {', '.join(REALIS)}."] if strange else []


def _warned(scores: Scores, warnings: Sequence[str]) -> Scores:
    return replace(scores, warnings=[*warnings, *scores.warnings])
