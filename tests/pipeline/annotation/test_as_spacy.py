"""The layers run spaCy's weights with code of their own, so they are held against spaCy itself."""

import pytest

from pipeline.annotation import names, spacy_models, syntax, syntax_zh
from pipeline.annotation.chunks import chunks
from pipeline.annotation.resources import SPACY_CHINESE, SPACY_ENGLISH
from pipeline.corpus.document import Document
from pipeline.corpus.notation import read_notation
from pipeline.corpus.sample import SAMPLE
from pipeline.corpus.tables import document_table
from pipeline.events.model_graph import PROBES
from pipeline.runtime.parquet import write_table

ODD = "What did you say she was looking for? A man came in who I'd never seen.\n\nNo\n\nI ain't gonna go :) to the U.S."
ENGLISH = [*(read_notation(path).text for path in sorted(SAMPLE.glob("*.txt"))[::12]), ODD]
CHINESE = [read_notation(PROBES / "zh" / "probe.txt").text]


@pytest.fixture
def annotated(tmp_path):
    def annotated(texts, layer=syntax, resource=SPACY_ENGLISH):
        resource.fetch()
        documents, tokens = tmp_path / "documents.parquet", tmp_path / "syntax.parquet"
        write_table(documents, document_table(Document(str(number), text) for number, text in enumerate(texts)))
        write_table(tokens, table := layer.annotate(documents=documents, spacy=resource.path))
        return table.to_pydict() | names.annotate(syntax=tokens, spacy=resource.path).to_pydict()

    return annotated


def by_spacy(nlp, texts):
    from spacy.tokens import Doc

    pieces = [chunk.text for text in texts for chunk in chunks(Document("", text))]
    docs = list(nlp.pipe(pieces, disable=["attribute_ruler", "lemmatizer", "ner"]))
    bare = (Doc(nlp.vocab, [t.text for t in doc], sent_starts=[t.is_sent_start for t in doc]) for doc in docs)
    tokens, named = ([token for doc in each for token in doc] for each in (docs, nlp.get_pipe("ner").pipe(bare)))
    return {
        "word": [token.text for token in tokens],
        "tag": [token.tag_ for token in tokens],
        "head": [token.head.i - token.i for token in tokens],
        "relation": [token.dep_ for token in tokens],
        "starts_sentence": [token.is_sent_start for token in tokens],
        "entity": [token.ent_type_ for token in named],
        "starts_entity": [token.ent_iob_ == "B" for token in named],
    }


def test_english_is_annotated_as_by_spacy(annotated):
    found = annotated(ENGLISH)
    from spacy.tokens import Doc  # only now, since the layers import spaCy without torch

    nlp = spacy_models.import_spacy().load(next(SPACY_ENGLISH.path.glob("*/config.cfg")).parent)
    expected = by_spacy(nlp, ENGLISH)
    assert {name: found[name] for name in expected} == expected
    for word, tag, lemma in set(zip(found["word"], found["tag"], found["lemma"], strict=True)):
        alone = nlp.get_pipe("attribute_ruler")(Doc(nlp.vocab, [word], tags=[tag]))
        assert nlp.get_pipe("lemmatizer")(alone)[0].lemma_.lower() == lemma


def test_chinese_is_annotated_as_by_spacy(annotated):
    found = annotated(CHINESE, syntax_zh, SPACY_CHINESE)
    expected = by_spacy(spacy_models.load(SPACY_CHINESE.path).nlp, CHINESE)
    expected["tag"] = [syntax_zh.PENN_NAMES.get(tag, tag) for tag in expected["tag"]]
    assert {name: found[name] for name in expected} == expected


def test_a_document_is_annotated_alike_in_any_company(annotated):
    alone, last = annotated(ENGLISH[-2:-1]), annotated(ENGLISH[:-1])
    del alone["doc_id"]
    assert alone == {name: last[name][-len(values) :] for name, values in alone.items()}


def test_a_pipeline_that_has_met_too_many_words_is_loaded_anew(monkeypatch):
    pipeline = spacy_models.load("es")
    monkeypatch.setattr(spacy_models, "MOST_WORDS", len(pipeline.nlp.vocab) + 1)
    pipeline.nlp("zzuno")
    assert spacy_models.load("es") is pipeline
    pipeline.nlp("zzdos")
    assert "zzuno" not in spacy_models.load("es").nlp.vocab
