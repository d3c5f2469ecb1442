import pandas as pd
import pytest

from pipeline.corpus.notation import read_notation
from pipeline.corpus.ontology import TAC_TYPES
from pipeline.errors import FileError, SluiceError
from pipeline.events.default.graph import own_texts
from pipeline.events.default.labels import (
    PLACES,
    SENTENCES,
    checksum,
    labelled_sentences,
    read_labels,
)
from pipeline.runtime.cache import Cache

SENTENCE = "Rebels may kill him."


@pytest.fixture
def source(tmp_path):
    path = tmp_path / PLACES["ecbplus"] / "story.txt"
    path.parent.mkdir(parents=True)
    path.write_text(f"Title\n{SENTENCE}\n")
    row = f"ecbplus\tstory\t6\t26\t{checksum(SENTENCE)}\trandom\t11:15:die/other+attack/other"
    (tmp_path / "labels.tsv").write_text(f"header\n{row}\n")
    return path


def build(folder):
    stage, cache = labelled_sentences(folder, folder / "labels.tsv"), Cache(folder / "cache")
    cache.build_all(stage)
    return cache.path(stage)


def test_labels_and_their_text_become_a_corpus(source, tmp_path):
    corpus = build(tmp_path)
    assert pd.read_parquet(corpus / "documents").text.tolist() == [SENTENCE]
    mentions = pd.read_parquet(corpus / "mentions")
    assert sorted(zip(mentions.text, mentions.type, mentions.realis, strict=True)) == [
        ("kill", "Conflict_Attack", "Other"),
        ("kill", "Life_Die", "Other"),
    ]


def test_changed_text_is_refused(source, tmp_path):
    source.write_text(source.read_text().replace("him", "her"))
    with pytest.raises(FileError, match="not the text that was labelled"):
        build(tmp_path)


def test_a_missing_corpus_is_named(tmp_path):
    with pytest.raises(SluiceError, match=r"ecbplus.* does not exist"):
        labelled_sentences(tmp_path)


def test_shipped_nuggets_lie_within_their_sentences():
    spans = [(label, *nugget.split(":")[:2]) for label in read_labels(SENTENCES) for nugget in label.nuggets]
    assert spans
    assert all(0 <= int(begin) < int(end) <= label.end - label.begin for label, begin, end in spans)


def test_the_articles_have_every_type():
    documents = map(read_notation, own_texts()["articles"].inputs["notation"].members)
    assert {mention.type for document in documents for mention in document.mentions} == set(TAC_TYPES)
