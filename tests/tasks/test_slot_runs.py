import json
import re
from pathlib import Path

import pytest

from pipeline.errors import SluiceError
from pipeline.runtime.cache import Cache
from pipeline.slots.corpora import slot_corpus
from pipeline.slots.experiment import SlotExperiment
from pipeline.slots.jobs import judge
from pipeline.slots.systems import SYSTEMS
from pipeline.slots.verdicts import read_verdicts

OPTIONS = ("--systems", "relaxed,linear", "--folds", "2", "--workers", "1")


def test_the_sample_gives_the_tables_filtered_runs_a_report_a_model_and_a_nightly(tmp_path, run):
    result = run("luigi", "--module", "tasks", "RunSFV", *OPTIONS, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    titles = re.findall(r"(?m)^((?:As )?Table \d+): relaxed", result.stdout)
    assert titles == ["Table 11", "As Table 12", "Table 14"]
    folder = Path(result.stdout.splitlines()[-1])
    scores = json.loads((folder / "scores.json").read_text())["linear"]["folds"]
    assert scores["keep"]["f1"] > scores["keep_all"]["f1"]
    for name, own in scores["runs"].items():
        kept, decisions = (
            (folder / "linear/folds" / part / f"{name}.tsv").read_text() for part in ("runs", "decisions")
        )
        assert own["after"]["micro"]["f1"] > own["before"]["micro"]["f1"]
        assert kept.count("\n") == decisions.count("\t1\n") == own["after"]["counts"]["all"]["submitted"]

    verdicts = read_verdicts(folder / "linear" / "folds").values()
    marks = json.loads(re.findall(r'\{"hasGold".*?(?=</script>)', (folder / "report.html").read_text())[-1])
    shown = [mark[4] for _, matches in marks["documents"] for _, mark, *_ in matches]
    assert sorted(shown) == sorted(each.score for each in verdicts if not each.keep)

    cache = Cache(tmp_path / "output" / "cache")
    assert {keep for keep, _ in judge(slot_corpus(None, label="x"), folder / "linear/model", cache).values()} == {0, 1}

    night = ("luigi", "--module", "tasks", "NightlyRegression", "--job", "slots", *OPTIONS)
    assert run(*night, "--accept", cwd=tmp_path).returncode == 0
    baseline = tmp_path / "baseline.json"
    assert "Ruiz" not in baseline.read_text()
    baseline.write_text(re.sub(r'"keep": ?[\d.]+', '"keep": 99.9', baseline.read_text()))
    assert (fallen := run(*night, cwd=tmp_path)).returncode == 1
    assert "keep" in fallen.stdout


@pytest.mark.parametrize(
    ("tested", "options", "message"),
    [
        (False, {"folds": 1}, "--folds is 1"),
        (False, {"folds": 0}, "nothing to score"),
        (False, {"folds": 500}, "too few for 500 folds"),
        (True, {"folds": 2, "unseen": 3}, "--unseen needs"),
        (True, {"folds": 0}, "shares .* documents with the training corpus"),
    ],
)
def test_a_mistake_is_found_before_the_slow_work(tested, options, message, tmp_path):
    sample = slot_corpus(None, label="train")
    with pytest.raises(SluiceError, match=message):
        Cache(tmp_path).build_all(
            *SlotExperiment(sample, sample if tested else None, [SYSTEMS["linear"]], **options).checks
        )
