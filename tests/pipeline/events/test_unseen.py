import shutil

import pytest

from pipeline.annotation.layers import layer
from pipeline.corpora import labelled
from pipeline.events import graph
from pipeline.events.alignment import rows_of
from pipeline.events.extraction import columns_for, matrix_of
from pipeline.events.system import DECISIONS
from pipeline.events.systems import LINEAR
from pipeline.events.unseen import LabelledCorpus
from pipeline.runtime.cache import Cache


@pytest.mark.parametrize("decision", DECISIONS)
def test_a_folds_rows_of_a_stored_matrix_are_the_features_of_its_documents_alone(trained, decision):
    corpus, cache = labelled(trained.corpus, label="train"), Cache(trained.output / "cache")
    families = LINEAR.decisions[decision].families
    layers = {name: cache.path(layer) for name, layer in graph.system_layers(corpus, LINEAR).items()}
    whole = LabelledCorpus(cache.path(corpus), layers, columns_for(families))
    unseen = whole.unseen(cache.path(graph.split(corpus, 2, 0)), 2)
    assert 0 < len(unseen.given) < len(whole.mentions)

    stored = unseen.features(decision, cache.path(graph.matrix(corpus, LINEAR, decision)))
    fresh = matrix_of(families, rows_of(decision, unseen.tokens, unseen.given))
    assert stored.indptr.tolist() == fresh.indptr.tolist()
    assert stored.ids[stored.indices].tolist() == fresh.ids[fresh.indices].tolist()


@pytest.mark.parametrize("is_fold", [False, True])
def test_decoding_in_parts_gives_the_same_bytes(trained, contents, tmp_path, monkeypatch, is_fold):
    corpus, cache = (
        labelled(trained.corpus, label="train"),
        Cache(shutil.copytree(trained.output, tmp_path / "o") / "cache"),
    )
    fold = graph.Fold(graph.split(corpus, 2, 0), 2) if is_fold else None
    cache.build_all(stage := graph.decode(corpus, LINEAR, graph.train(corpus, LINEAR, 0, fold), fold))
    whole = contents(cache.path(stage))
    monkeypatch.setattr("pipeline.events.unseen.PART_CHARACTERS", 2_000)
    assert (
        len(
            list(
                LabelledCorpus(cache.path(corpus), {"syntax": cache.path(layer(corpus, "syntax"))})
                .unseen(None, None)
                .parts()
            )
        )
        > 3
    )
    cache.build(stage, force=True)
    assert contents(cache.path(stage)) == whole
