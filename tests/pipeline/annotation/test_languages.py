import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.annotation import chunks as chunking
from pipeline.annotation import syntax_es, syntax_zh
from pipeline.annotation.chunks import MAX_CHUNK, MAX_WORD, chunks
from pipeline.annotation.layers import data_of, language_of, layer, missing_columns
from pipeline.annotation.resources import SPACY_CHINESE
from pipeline.corpora import unlabelled
from pipeline.corpus.document import Document
from pipeline.corpus.tables import document_table
from pipeline.errors import SluiceError
from pipeline.events.graph import merged
from pipeline.runtime.parquet import write_table
from pipeline.runtime.stage import in_order

AWKWARD = [
    "Zoë dejó São Tomé;  el cafe\u0301\u00a0cerró.\r\n\r\n\t¿Por qué?\r\n",
    "😀 他们👩‍👩‍👧今天结婚了🎉🎉，花了３００元（ＯＫ）。\u3000𠮷野家 open",
    "x" * (MAX_WORD + 7),
    "",
    " \r\n\t",
]


@pytest.fixture(scope="module")
def tokens_of(tmp_path_factory):
    """Each text's tokens, as rows."""
    path = tmp_path_factory.mktemp("shard") / "documents.parquet"

    def tokens_of(language, *texts):
        write_table(path, document_table(Document(str(number), text) for number, text in enumerate(texts)))
        if language == "es":
            table = syntax_es.annotate(documents=path, spanish=data_of("syntax", "es").path)
        else:
            SPACY_CHINESE.fetch()
            table = syntax_zh.annotate(documents=path, spacy=SPACY_CHINESE.path)
        return [[row for row in table.to_pylist() if row["doc_id"] == str(number)] for number in range(len(texts))]

    return tokens_of


@pytest.mark.parametrize("language", ["es", "zh"])
def test_tokens_are_at_their_offsets_and_lose_nothing(tokens_of, language):
    for text, tokens in zip(AWKWARD, tokens_of(language, *AWKWARD), strict=True):
        assert [text[token["begin"] : token["end"]] for token in tokens] == [token["word"] for token in tokens]
        assert "".join(token["word"] for token in tokens) == "".join(text.split())
    assert tokens_of(language, "") == [[]]


def test_spanish_has_sentences_tags_and_lemmas_but_no_parse(tokens_of):
    [tokens] = tokens_of("es", 'El Sr. Ruiz dijo: "Huyeron." ¿Bombardearon las ciudades? "Sí", gritó... y murió.')
    assert [token["word"] for token in tokens if token["starts_sentence"]] == ["El", "¿", '"']
    found = {token["word"]: (token["lemma"], token["tag"]) for token in tokens}
    assert [found[word] for word in ("dijo", "ciudades", "Ruiz")] == [
        ("decir", "VBD"),
        ("ciudad", "NNS"),
        ("ruiz", "NNP"),
    ]
    assert {(token["head"], token["relation"]) for token in tokens} == {(0, "")}


def test_chinese_is_parsed_and_a_wrapped_word_is_whole(tokens_of):
    text = "<DOC>\n<TEXT>\n<P>\n警方逮\r\n捕了３名男子。他们来自北京。\n</P>\n</TEXT>\n</DOC>"
    found = {token["lemma"]: token for token in tokens_of("zh", text)[0]}
    assert text[found["逮捕"]["begin"] : found["逮捕"]["end"]] == "逮\r\n捕"
    assert (found["逮捕"]["tag"], found["北京"]["tag"], found["3"]["word"]) == ("VB", "NNP", "３")
    assert (found["警方"]["head"], found["警方"]["relation"]) == (1, "nsubj")


@pytest.mark.parametrize("sentence", ["警方逮捕了三名男子。", "警方逮捕了三名男子"])
def test_a_long_line_with_no_spaces_is_read_in_bounded_pieces(sentence):
    text = sentence * 11_112
    pieces = list(chunks(Document("long", text)))
    words = [word for piece in pieces for word in piece.text.split()]
    assert "".join(words) == text
    assert max(map(len, words)) <= MAX_WORD
    assert max(len(piece.text.replace(" ", "")) for piece in pieces) <= MAX_CHUNK
    assert all(word.endswith("。") == sentence.endswith("。") for word in words)


@given(st.text("警方。，” \né😀", max_size=60))
def test_every_character_of_a_chunk_leads_back_to_the_source(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chunking, "MAX_CHUNK", 7)
        pieces = [syntax_zh._unwrapped(piece, text) for piece in chunks(Document("", text))]
    kept = [(c, piece.offsets[at]) for piece in pieces for at, c in enumerate(piece.text) if c != " "]
    assert kept == [(c, at) for at, c in enumerate(text) if not c.isspace()]


def test_layers_follow_the_language(tmp_path):
    (tmp_path / "a.txt").write_text("Hola")
    corpora = {language: unlabelled(tmp_path, language=language) for language in ("en", "es", "zh")}
    assert [code for code, corpus in corpora.items() if SPACY_CHINESE in in_order(layer(corpus, "syntax"))] == ["zh"]
    assert SPACY_CHINESE in layer(corpora["zh"], "names").requirements
    assert language_of(merged(corpora["es"], corpora["es"], None)) == "es"
    columns = ["lemma", "head", "entity", "roleset"]
    assert [missing_columns(columns, code) for code in corpora] == [[], columns[1:], ["roleset"]]
    with pytest.raises(SluiceError, match=r'"names" exists for English and Chinese, but .* es \(Spanish\)'):
        layer(corpora["es"], "names")
