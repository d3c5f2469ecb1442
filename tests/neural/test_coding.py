from scipy import sparse

from pipeline.annotation.layers import layers_for
from pipeline.annotation.reading import read_tokens
from pipeline.corpora import in_notation
from pipeline.encoders.span_models import known_features
from pipeline.events.alignment import gold_in, rows_of
from pipeline.events.extraction import columns_for, matrix_of
from pipeline.events.model_graph import PROBES
from pipeline.events.neural import coding
from pipeline.events.systems import NEURAL
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table


def test_edges_have_the_same_features_when_they_are_described_in_parts(tmp_path, monkeypatch):
    corpus, cache, columns = in_notation(PROBES / "en"), Cache(tmp_path), columns_for(NEURAL.families)
    layers, families = layers_for(corpus, columns), NEURAL.families_by_decision
    cache.build_all(*layers.values())
    tokens = read_tokens({name: cache.path(stage) for name, stage in layers.items()}, columns)
    gold = gold_in(read_table(cache.path(corpus) / "mentions"))
    whole = matrix_of(families["hoppers"], rows_of("hoppers", tokens, gold))
    monkeypatch.setattr("features.mentions.PART_EDGES", 50)
    links = coding.Coding([], [], families, dict.fromkeys(coding.LINKED, whole.ids)).links(tokens, gold)
    assert len(links.span) > 150
    assert (sparse.vstack(list(links.edge_features)) != known_features(whole, whole.ids)).nnz == 0
