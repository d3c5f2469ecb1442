import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.annotation.layers import WEIGHTS
from pipeline.errors import FileError
from pipeline.spanish.ancora import read_sentences
from pipeline.spanish.lemmas import learn_rules, lemma_of
from pipeline.spanish.tagger import Tagger
from pipeline.spanish.training import accuracy

ROWS = """Banco_de_Olmo Banco_de_Olmo np00000
dio_a_luz dar_a_luz vmis3s0
3_de_mayo [??:3/5] w

Ha haber vaip3s0
comprado comprar vmp00sm
casas casa ncfp000
de de sps00
""".replace(" ", "\t")


def write(folder, text):
    (folder / "words.tsv.gz").write_bytes(gzip.compress(text.encode()))
    return folder / "words.tsv.gz"


@pytest.mark.parametrize("text", [ROWS, "\ufeff" + ROWS.replace("\n", "\r\n") + "\r\n\r\n"])
def test_joined_rows_become_words(tmp_path, text):
    first, second = read_sentences(write(tmp_path, text))
    assert " ".join(f"{word.lemma}/{word.tag}" for word in first[:4]) == "banco/NNP de/IN olmo/NNP dar/VBD"
    assert [word.tag for word in (*first[6:], *second)] == ["CD", "IN", "NN", "AUXP", "VBN", "NNS", "IN"]


@pytest.mark.parametrize(("text", "message"), [("a\ta\tsps00\nb,b,n", "line 2: this row"), ("\n", "has no words")])
def test_a_bad_table_is_refused(tmp_path, text, message):
    with pytest.raises(FileError, match=message):
        read_sentences(write(tmp_path, text))


@given(st.dictionaries(st.text("abé", min_size=1, max_size=6), st.text("abé", min_size=1, max_size=6)))
def test_rules_give_back_every_lemma_that_they_learned(lemmas):
    rules = learn_rules((word, "NN", lemma) for word, lemma in lemmas.items())
    assert {word: lemma_of(rules, word, "NN") for word in lemmas} == lemmas


def test_rules_reach_new_words():
    rules = learn_rules([("cantaron", "VBD", "cantar"), ("miraron", "VBD", "mirar"), ("fueron", "VBD", "ir")])
    assert [lemma_of(rules, "hackearon", tag) for tag in ("VBD", "NN")] == ["hackear", "hackearon"]


def test_the_task_rebuilds_and_scores_weights(tmp_path, run):
    write(tmp_path, (ROWS + "\n") * 20)
    options = ["--corpus", ".", "--test-corpus", ".", "--weights", "new", "--workers", "1"]
    result = run("luigi", "--module", "tasks", "TrainSpanish", *options, cwd=tmp_path)
    assert result.stdout.split() == ["tags", "100.00", "lemmas", "100.00", "new"], result.stderr
    assert "VBN" in Tagger.load(tmp_path / "new").tags


def test_the_shipped_weights_are_accurate(shared):
    sentences = read_sentences(shared / "corpora/tags/ancora-es/dev/words.tsv.gz")
    assert min(accuracy(Tagger.load(WEIGHTS / "spanish"), sentences).values()) > 98
