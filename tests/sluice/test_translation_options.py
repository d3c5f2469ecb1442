import sys

import pytest

import sluice
from pipeline.corpora import in_notation
from pipeline.corpus.notation import read_notation
from pipeline.corpus.tbf import format_tbf
from pipeline.errors import SluiceError
from pipeline.events.experiment import Experiment
from pipeline.events.studies import Ablation
from pipeline.events.systems import SYSTEMS
from pipeline.runtime.stage import Stage, in_order
from pipeline.translation.options import SAMPLES, Translation
from sluice.cli import main

STORY = "news-port-attack.txt"


@pytest.fixture
def no_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)


def labels(document):
    return sorted((each.type, each.realis, each.hopper or "", each.confidence) for each in document.mentions)


def story(folder, language):
    gold = read_notation(SAMPLES / language / STORY)
    (folder / STORY).write_text(gold.text, encoding="utf-8")
    return folder / STORY, gold


@pytest.mark.usefixtures("no_extra")
@pytest.mark.parametrize("language", ["es", "zh"])
def test_nuggets_move_to_the_source_with_their_labels(trained, tmp_path, language):
    source, gold = story(tmp_path, language)
    [english] = sluice.extract(SAMPLES / "en" / STORY, model=trained.model, workers=1)
    found = sluice.extract(source, model=trained.model, language=language, translations=SAMPLES / "en", workers=1)
    [document] = found
    assert (document.text, document.language, found.unprojected) == (gold.text, language, 0)
    assert labels(document) == labels(english)
    assert all(each.text == gold.text[slice(*each.spans[0])] for each in document.mentions)
    assert {each.spans for each in document.mentions} & {each.spans for each in gold.mentions}


@pytest.mark.usefixtures("no_extra")
def test_given_nuggets_keep_their_place_and_get_hoppers(trained, tmp_path):
    source, gold = story(tmp_path, "es")
    (nuggets := tmp_path / "gold.tbf").write_text(format_tbf({gold.id: gold.mentions}, run="gold"), encoding="utf-8")
    options = {"language": "es", "translations": SAMPLES / "en", "nuggets": nuggets}
    [document] = sluice.extract(source, model=trained.model, workers=1, **options)
    assert [each[1:5] for each in document.mentions] == [each[1:5] for each in gold.mentions]
    hoppers = {each.text: each.hopper for each in document.mentions if each.type == "Conflict_Attack"}
    assert hoppers["ataque"] == hoppers["atacaron"] is not None


@pytest.mark.usefixtures("no_extra")
def test_the_command_counts_the_nuggets_that_find_no_word(trained, tmp_path, monkeypatch, capsys):
    (tmp_path / STORY).write_text("¡...!\n" * 5, encoding="utf-8")
    [english] = sluice.extract(SAMPLES / "en" / STORY, model=trained.model, workers=1)
    options = ["--model", trained.model, "--language", "es", "--translations", SAMPLES / "en", "--workers", 1]
    monkeypatch.setattr(
        sys, "argv", list(map(str, ["sluice", "extract", tmp_path / STORY, "--out", tmp_path / "o.tbf", *options]))
    )
    with pytest.raises(SystemExit, match="0"):
        main()
    assert english.mentions
    assert f"0 nuggets in 1 documents; {len(english.mentions)} more could not be projected" in capsys.readouterr().out


@pytest.mark.usefixtures("no_extra")
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"translations": SAMPLES / "en"}, "need --language es or zh"),
        ({"language": "es"}, 'Without --translations, translating Spanish .* needs the extra "neural"'),
        ({"language": "es", "translations": SAMPLES / "en", "projection": "alignment"}, "alignment needs the extra"),
        ({"language": "es", "translations": SAMPLES / "en", "translator": "mine"}, "Leave one of the two out"),
        ({"language": "es", "translations": SAMPLES / "none"}, "does not exist"),
        ({"language": "es", "projection": "anchor"}, 'Did you mean "anchors"'),
        ({"language": "zh", "translations": SAMPLES / "en"}, "is written in Latin letters"),
    ],
)
def test_a_mistaken_option_gets_one_message(trained, tmp_path, options, message):
    with pytest.raises(SluiceError, match=message):
        sluice.extract(story(tmp_path, "es")[0], model=trained.model, workers=1, **options)


def test_all_trials_share_one_translation_and_its_links():
    corpora, systems = (
        (in_notation(SAMPLES / code, code) for code in ("en", "es")),
        ("illinois", "msep", "illinois-msep"),
    )
    translation = Translation(SAMPLES / "en", projection="position")
    experiment = Experiment(*corpora, [SYSTEMS[name] for name in systems], folds=0, translation=translation)
    kinds = [node.kind for node in in_order(*experiment.score_stages) if isinstance(node, Stage)]
    assert (kinds.count("translate"), kinds.count("link"), kinds.count("decode")) == (1, 2, 3)
    with pytest.raises(SluiceError, match="not ablated through a translation"):
        assert Ablation(experiment, 1).counts


def test_the_papers_run_scores_the_source_text(tmp_path, run, refusal, write_corpus):
    english = write_corpus(tmp_path / "en", dict.fromkeys("ab", "Gunmen {attacked|attack} the port. It is calm."))
    spanish = write_corpus(tmp_path / "es", {"c": "Ayer los rebeldes {atacaron|attack} el puerto.", "empty": ""})
    (given := tmp_path / "given").mkdir()
    (given / "c.txt").write_text("Rebels attacked the port yesterday.")
    (given / "empty.txt").touch()
    task = ["luigi", "--module", "tasks", "RunTAC2016", "--language", "es", "--corpus", english, "--workers", "1"]
    assert "Name a --test-corpus in es (Spanish)" in refusal(run(*task, cwd=tmp_path))
    result = run(*task, "--systems", "illinois", "--test-corpus", spanish, "--translations", given, cwd=tmp_path)
    assert "Table 7: illinois, nuggets, test corpus" in result.stdout, result.stderr
    assert "illinois found 1 nuggets in the translation, of which 0 could not be projected." in result.stdout
    written = (tmp_path / "output").glob("RunTAC2016-*/illinois/test.*.tbf")
    assert ["18,26\tatacaron\tConflict_Attack" in path.read_text() for path in written] == [True] * 3
    assert "Span             100.00" in result.stdout
