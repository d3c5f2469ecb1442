import pytest

from pipeline.annotation.chunks import MAX_CHUNK, MAX_WORD
from pipeline.annotation.layers import COLUMNS, layer
from pipeline.corpora import unlabelled
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table

PROSE = {
    "crlf": "Rebels  attacked\r\nthe port.\r\n\r\n\tTwo died.\r\n",
    "accents": "Zoë left São Tomé; the cafe\u0301\u00a0closed. 北京 agreed.",
    "emoji": "😀 They 👩‍👩‍👧 married 🎉🎉 today.",
    "long_passage": "Extraordinarily uncharacteristic demonstrations continued. " * (MAX_CHUNK // 50),
    "long_word": f"They sent {'x' * (MAX_CHUNK + MAX_WORD + 7)} and left.",
    "empty": "",
    "blank": " \r\n\t",
}
MARKUP = '<doc id="m">\r\n<post author="é😀" id="p1">\r\nTom <a href="x">sued</a> Zoë.\r\n</post>\r\n</doc>'


@pytest.fixture(scope="module")
def layers(tmp_path_factory):
    source, cache = tmp_path_factory.mktemp("source"), Cache(tmp_path_factory.mktemp("cache"))
    for name, text in (PROSE | {"markup": MARKUP}).items():
        (source / f"{name}.txt").write_bytes(text.encode())
    corpus = unlabelled(source)
    cache.build_all(*(layer(corpus, name) for name in COLUMNS))
    return {name: read_table(cache.path(layer(corpus, name))) for name in COLUMNS}


def words_at_offsets(layers, doc_id, text):
    tokens = [row for row in layers["syntax"].to_pylist() if row["doc_id"] == doc_id]
    words = [text[token["begin"] : token["end"]] for token in tokens]
    assert words == [token["word"] for token in tokens]
    return words


def test_tokens_are_at_their_offsets_and_lose_nothing(layers):
    for doc_id, text in PROSE.items():
        assert "".join(words_at_offsets(layers, doc_id, text)) == "".join(text.split()), doc_id


def test_markup_is_counted_but_not_read(layers):
    assert words_at_offsets(layers, "markup", MARKUP) == ["Tom", "sued", "Zoë", "."]


def test_every_layer_has_its_columns_and_a_row_for_each_token(layers):
    for name, table in layers.items():
        assert len(table) == len(layers["syntax"])
        assert set(COLUMNS[name]) <= set(table.column_names)
