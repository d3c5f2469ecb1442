import json

import pytest

import sluice
from pipeline.corpora import labelled
from pipeline.errors import SluiceError
from pipeline.events import languages
from pipeline.events.experiment import Experiment
from pipeline.events.model_graph import PROBES
from pipeline.events.systems import SYSTEMS
from pipeline.events.variants import resolve_system


@pytest.mark.parametrize(
    ("language", "text", "trigger"),
    [
        ("es", "😀 Los rebeldes asaltaron Puerto Olmo el lunes.", "asaltaron"),
        ("zh", "😀叛军星期一袭击了榆树港。", "袭击"),
    ],
)
def test_a_model_reads_its_own_language_and_no_other(tmp_path, write_corpus, language, text, trigger):
    story, model = (PROBES / language / "probe.txt").read_text("utf-8"), tmp_path / "model"
    corpus = write_corpus(tmp_path / "corpus", {f"story{number}": story for number in range(4)})
    sluice.train(corpus, model=model, language=language.upper(), workers=1)
    manifest = json.loads((model / "model.json").read_text())
    assert manifest["language"] == language
    assert "synonyms" not in manifest["system"]["decisions"]["nuggets"]["families"]

    (source := tmp_path / "news.txt").write_text(text, encoding="utf-8")
    [document] = sluice.extract(source, model=model, workers=1)
    assert document.language == language
    assert ((text.index(trigger), text.index(trigger) + len(trigger)),) in [each.spans for each in document.mentions]
    with pytest.raises(SluiceError, match=rf"trained on {language} .* cannot be used on en \(English\)"):
        sluice.extract(source, model=model, language="en")
    source.write_text("Полиция задержала троих мужчин после нападения.", encoding="utf-8")
    with pytest.raises(SluiceError, match='the document "news" is written in another script'):
        sluice.extract(source, model=model, workers=1)


def test_a_system_keeps_the_families_that_exist_and_says_so_once(caplog):
    languages._say_once.cache_clear()
    english, spanish, chinese, _ = (
        set(resolve_system("linear", {}, code).families) for code in ["en", "es", "zh", "zh"]
    )
    assert english == set(SYSTEMS["linear"].families)
    assert (spanish - english, chinese - english) == ({"affixes"}, {"characters"})
    assert "governor" in chinese - spanish
    assert caplog.text.count("linear runs on Chinese without these families: concept_match, concepts,") == 1


def test_a_users_system_builds_on_the_one_for_the_language():
    families = resolve_system("mine", {"mine": {"base": "linear", "nuggets.remove": "synonyms topic"}}, "zh").families
    assert set(resolve_system("linear", {}, "zh").families) - set(families) == {"topic"}
    with pytest.raises(SluiceError, match="none of its families for hoppers"):
        resolve_system("mine", {"mine": {"base": "lti2", "hoppers.remove": "string_match"}}, "es")


def test_illinois_needs_english():
    with pytest.raises(SluiceError, match=r'"illinois" cannot run on zh \(Chinese\).*"roleset"'):
        resolve_system("illinois", {}, "zh")


def test_a_linear_system_is_not_scored_on_a_language_that_it_cannot_be_given(tmp_path, write_corpus):
    corpus = write_corpus(tmp_path / "corpus", {"story": "They {fled|transport-person}."})
    train, test = (labelled(corpus, label="", language=code) for code in ("es", "en"))
    with pytest.raises(SluiceError, match=r"trained on es \(Spanish\) cannot be used on en \(English\)"):
        Experiment(train, test, [SYSTEMS["linear"]])


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("sluice train . --model m --language fr", "The choices are: en (English), es (Spanish), zh (Chinese)."),
        ("sluice extract . --model m --out o.tbf --language fr", 'There is no language "fr".'),
        ("luigi --module tasks Ingest --language ES", "The sample is in English."),
        ("luigi --module tasks Ingest --test-language zh", "--test-language needs a --test-corpus."),
    ],
)
def test_a_mistaken_language_gets_one_message(tmp_path, run, refusal, command, message):
    assert message in refusal(run(*command.split(), cwd=tmp_path))
