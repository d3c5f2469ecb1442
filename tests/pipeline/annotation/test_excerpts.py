import numpy as np

from pipeline.annotation.excerpts import excerpt
from pipeline.annotation.layers import data_of
from pipeline.annotation.reading import read_tokens
from pipeline.corpus.sample import SAMPLE
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table
from pipeline.sheets.phrases import COLUMNS
from pipeline.sheets.stages import DATA


def test_an_excerpt_has_the_names_and_roles_of_the_layers(annotate, tmp_path):
    texts = {path.stem: path.read_text("utf-8") for path in sorted(SAMPLE.glob("news-*.txt"))[:4]}
    _, layers = annotate(texts, "syntax", "names", "roles")
    whole, syntax = read_tokens(layers, COLUMNS), read_table(layers["syntax"])
    data = {kind: Cache(tmp_path).path(data_of(name, "en")) for kind, name in DATA.items()}
    for share in (0.3, 0.7, 1):
        wanted = (np.random.default_rng(0).random(len(whole)) < share)[whole.sentence]
        found = excerpt(syntax, wanted, COLUMNS, **data).table.arrow
        assert found.to_pydict() == whole.table.arrow.filter(wanted).to_pydict()
