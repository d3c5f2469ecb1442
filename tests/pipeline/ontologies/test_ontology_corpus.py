import json

import pytest

from pipeline.corpus.tables import documents_in, mentions_in
from pipeline.errors import FileError
from pipeline.ontologies import load_ontology, ontology_corpus
from pipeline.ontologies.ingest import COUNTEREXAMPLES, DEFINITIONS
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table

FIRING = """[Dismissal]
definition = "A job is taken away."
examples = ["They [fired] him."]
counterexamples = ["They [fired] a gun.", "They [fired] a pot."]
[Shot]
examples = ["They [fired] a gun."]
[Noise]
examples = ["They [fired] a gun."]
"""


def saved(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "mine.toml").write_text(text)
    return folder / "mine.toml"


def built(stage, folder):
    cache = Cache(folder / "cache")
    cache.build_all(stage)
    return cache.path(stage)


def test_each_sentence_is_one_document_with_all_its_marks(tmp_path):
    corpus = built(ontology_corpus(saved(tmp_path, FIRING)), tmp_path)
    texts = {document.id: document.text for document in documents_in(read_table(corpus / "documents"))}

    def marks(table):
        found = mentions_in(read_table(corpus / table), texts)
        return {texts[doc_id]: [(m.type, *m.spans) for m in mentions] for doc_id, mentions in found.items()}

    assert len(texts) == 3
    assert marks("mentions") == {
        "They fired him.": [("Dismissal", (5, 10))],
        "They fired a gun.": [("Shot", (5, 10)), ("Noise", (5, 10))],
        "They fired a pot.": [],
    }
    assert marks(COUNTEREXAMPLES) == {
        "They fired him.": [],
        "They fired a gun.": [("Dismissal", (5, 10))],
        "They fired a pot.": [("Dismissal", (5, 10))],
    }
    assert json.loads((corpus / DEFINITIONS).read_text()) == {
        "Dismissal": "A job is taken away.",
        "Shot": "",
        "Noise": "",
    }


def test_a_built_in_ontology_is_a_corpus_too(tmp_path):
    mentions = read_table(built(ontology_corpus("ACE"), tmp_path) / "mentions")
    assert len(mentions) == sum(len(each.examples) for each in load_ontology("ace").types)


def test_the_stage_is_identified_by_content(tmp_path):
    first = ontology_corpus(saved(tmp_path / "here", FIRING)).digest
    assert ontology_corpus(saved(tmp_path / "there", FIRING)).digest == first
    assert ontology_corpus(saved(tmp_path / "here", FIRING.replace("pot", "vase"))).digest != first
    assert ontology_corpus("ACE").digest == ontology_corpus("ace").digest != ontology_corpus("rich-ere").digest
    assert "life.toml" in ontology_corpus("ace").recipe["data"]


def test_a_bad_file_is_refused_before_anything_runs(tmp_path):
    with pytest.raises(FileError, match="line 1"):
        ontology_corpus(saved(tmp_path, "[Empty]"))
