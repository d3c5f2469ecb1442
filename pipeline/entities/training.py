"""The train stages of the CRF tagger and of the ties from nominals to names."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from pipeline.entities.examples import Examples
from pipeline.entities.nominals import learn_ties
from pipeline.entities.spans import best_cut, spans_of
from pipeline.entities.tagger import Tagger
from pipeline.events.extraction import read_matrix
from pipeline.events.folds import documents_of

LEAST_CUT = 0.1


def train_tagger(
    out: Path,
    *,
    corpus: Path,
    layers: Mapping[str, Path],
    matrix: Path,
    settings: Mapping[str, Any],
    seed: int,
    folds: Path | None = None,
    fold: int | None = None,
    dev: Mapping[str, Path] | None = None,
    dev_layers: Mapping[str, Path] | None = None,
) -> None:
    """`dev` sets the probability from which a span is written."""
    own = Examples(corpus, layers, frozenset(documents_of(folds, fold)))
    tagger = Tagger.fit(
        own.tokens, read_matrix(matrix), own.sentences, own.spans, own.labels, {**settings, "seed": seed}
    )
    if dev and dev_layers and "cut" in settings:
        judged = Examples(dev["corpus"], dev_layers)
        found = tagger.tag(judged.tokens, read_matrix(dev["matrix"]), cut=LEAST_CUT)
        cut = best_cut([(*found, spans_of(judged.tokens, judged.gold, own.labels))], settings["cut"])
        tagger = replace(tagger, settings={**tagger.settings, "cut": cut})
    tagger.to_weights().save(out)


def train_ties(
    out: Path,
    *,
    corpus: Path,
    layers: Mapping[str, Path],
    seed: int,
    folds: Path | None = None,
    fold: int | None = None,
) -> None:
    own = Examples(corpus, layers, frozenset(documents_of(folds, fold)))
    learn_ties(own.tokens, own.gold, seed).save(out)
