import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

from pipeline.errors import SluiceError
from pipeline.events.variants import resolve_system

TUTORIAL = (Path(__file__).parents[2] / "docs" / "features.md").read_text()


@pytest.fixture
def luigi(run, trained, tmp_path):
    """Runs a task in a folder of the user's own, whose cache has a run of `linear` in it."""
    shutil.copytree(trained.output / "cache", tmp_path / "output" / "cache")
    return lambda *task: run("luigi", "--module", "tasks", *task, *trained.options, "--workers", 1, cwd=tmp_path)


def stages(result, kind):
    assert result.returncode == 0, result.stderr
    return re.findall(rf"(?m) s  {kind} (.*)$", result.stderr)


def test_the_tutorial(luigi, run, trained, tmp_path):
    for name, content in re.findall(r"`([\w.]+)`:\n\n```\w+\n(.*?)```", TUTORIAL, re.DOTALL):
        (tmp_path / name).write_text(content)
    task = shlex.split(re.search(r"luigi --module tasks (RunTAC2015 .*)", TUTORIAL)[1].replace("seeds 3", "seeds 2"))
    first = luigi(*task)
    assert stages(first, "features") == ["train nuggets my_families.weapon"]
    assert re.search(r"Each system against linear \(2 folds pooled, 2 seeds\)(?s:.*)Type, armed", first.stdout)

    model = Path(first.stdout.split()[-1], "armed/model")
    extract = ["extract", trained.corpus / "source", "--out", "found.tbf", "--workers", 1, "--model", model]
    assert run("sluice", *extract, cwd=tmp_path).returncode == 0

    (tmp_path / "weapons.txt").write_text("rifle")
    assert "trained with my_families/weapons.txt" in run("sluice", *extract, cwd=tmp_path).stderr
    again = luigi("ExtractFeatures", "--system", "armed")
    assert (stages(again, "features"), stages(again, "annotate")) == (["train nuggets my_families.weapon"], [])


def test_ablation_ranks_the_family_that_matters_first_and_extracts_nothing_again(luigi, tmp_path):
    (tmp_path / "blind.py").write_text(
        "from features import *\n"
        "@family()\n"
        "def bias(tokens: Tokens):\n"
        "    yield feature('constant', where=tokens.exists)\n"
    )
    others = set(resolve_system("linear", {}).decisions["nuggets"].families) - {"synonyms"}
    (tmp_path / "luigi.cfg").write_text(
        f"[system.two]\nbase = linear\nnuggets.add = blind.bias\nnuggets.remove = {' '.join(others)}"
    )
    result = luigi("Ablate", "--system", "two", "--family", "blind.bias,synonyms")
    assert stages(result, "features") == ["train nuggets blind.bias"]
    name, f1, loss, low, high, _ = result.stdout.splitlines()[3].split()
    assert (name, f1) == ("synonyms", "0.00")
    assert 0 < float(low) < float(loss) < float(high)


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ("[lexicons]\nvector = x", 'Did you mean "vectors"?'),
        ("[lexicons]\nvectors = luigi.cfg\n[system.mine]\nbase = linear", "It was named as the vectors"),
        ("[sytem.mine]\nbase = linear", "Did you mean [system.mine]?"),
        ("[runtac2015]\nfolds = 3\n[RunTAC2016]\n[MyTask]", "Did you mean [RunTAC2015]?"),
        ("[RunTAC2015]\nfodls = 3", 'no key "fodls". Did you mean "folds"?'),
        ("[system.mine]\nbase = linear\nnuggets.add = nowhere.weapon", "needs the module nowhere"),
    ],
)
def test_a_mistake_in_the_file_gets_one_message(config, message, run, refusal, tmp_path):
    (tmp_path / "luigi.cfg").write_text(config)
    assert message in refusal(run("luigi", "--module", "tasks", "RunTAC2015", "--systems", "mine", cwd=tmp_path))


def test_a_system_builds_on_another():
    definitions = {"a": {"base": "LTI1", "hoppers.averaged": "No"}, "b": {"base": "a", "realis.cost": "0.5"}}
    decisions = resolve_system("b", definitions).decisions
    assert (decisions["hoppers"].settings["averaged"], decisions["realis"].settings["cost"]) == (False, 0.5)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"nuggets.epoch": "3"}, 'Did you mean "nuggets.epochs"'),
        ({"nuggets.epochs": "2.5"}, "whole number above 0"),
        ({"realis.cost": "nan"}, "number above 0"),
        ({"hoppers.step": "cmy"}, 'Did you mean "cmu"'),
        ({"nuggets.add": "govenor"}, 'Did you mean "governor"'),
        ({"nuggets.add": "features.mine"}, "Rename features.py"),
        ({"nuggets.remove": "quotation"}, "no family for nuggets"),
        ({"base": "mine"}, "its own base"),
        ({"base": ""}, 'needs a key "base"'),
    ],
)
def test_a_bad_definition_is_refused(keys, message):
    with pytest.raises(SluiceError, match=re.escape(message)):
        resolve_system("mine", {"mine": {"base": "linear"} | keys})


def test_studies_score_no_realis_where_the_gold_has_none(run, refusal, tmp_path):
    mention = {"spans": [[0, 5]], "text": "Raids", "type": "Attack"}
    documents = [{"id": name, "text": f"Raids hit {name}.", "mentions": [mention]} for name in ("Oslo", "Rome")]
    (tmp_path / "plain.jsonl").write_text("\n".join(map(json.dumps, documents)))
    kept = {"nuggets": {"window"}, "realis": {"window", "quotation"}, "hoppers": {"discourse"}}
    decisions = resolve_system("linear", {}).decisions
    removals = (f"{name}.remove = {' '.join(set(each.families) - kept[name])}" for name, each in decisions.items())
    (tmp_path / "luigi.cfg").write_text("\n".join(["[system.small]", "base = linear", *removals]))
    options = ["--module", "tasks", "--corpus", "plain.jsonl", "--folds", 2, "--workers", 1]

    contest = run("luigi", "RunTAC2015", *options, "--systems", "small", "--seeds", 2, cwd=tmp_path).stdout
    assert re.findall(r"(?m)^(.*), small ", contest) == ["Span", "Type", "Hoppers on gold", "Hoppers"]
    assert "Nothing can be left out" in refusal(run("luigi", "Ablate", *options, "--system", "small", cwd=tmp_path))
