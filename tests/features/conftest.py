import pytest

from pipeline.annotation.layers import COLUMNS, layer
from pipeline.annotation.reading import read_tokens
from pipeline.corpora import in_notation
from pipeline.corpus.tables import documents_in
from pipeline.events.alignment import gold_in
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table

ALL_COLUMNS = [column for names in COLUMNS.values() for column in names]
TEXTS = {
    "a": "Rebels {raided|attack#raid} Paris on Monday. The {raid|attack#raid} {killed|attack#raid+die} two workers. "
    'She called it a "cowardly {assault|attack#raid}" today. "We will not {step down|end-position/other}."',
    "b": "",
    "c": "The firm {bought|transfer-ownership#deal} a ship. It {purchased|transfer-ownership#deal} the ship in Oslo.",
    "d": "Nothing happened.",
}


@pytest.fixture(scope="package")
def annotated(tmp_path_factory):
    """Gives the tokens and gold mentions of the texts, or of some of them."""
    folder = tmp_path_factory.mktemp("texts")
    for name, text in TEXTS.items():
        (folder / f"{name}.txt").write_text(text)
    cache, corpus = Cache(tmp_path_factory.mktemp("cache")), in_notation(folder)
    layers = {name: layer(corpus, name) for name in COLUMNS}
    cache.build_all(*layers.values())
    assert len(documents_in(read_table(cache.path(corpus) / "documents"))) == len(TEXTS)

    def read(columns=ALL_COLUMNS, doc_ids=tuple(TEXTS)):
        tokens = read_tokens({name: cache.path(stage) for name, stage in layers.items()}, columns, doc_ids)
        return tokens, [row for row in gold_in(read_table(cache.path(corpus) / "mentions")) if row[0] in doc_ids]

    return read
