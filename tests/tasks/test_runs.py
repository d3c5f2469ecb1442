import json
import os
import random
import re
import signal
import subprocess
import sys
from itertools import islice
from pathlib import Path


def task(trained, *options):
    return ["--module", "tasks", "RunTAC2015", *trained.options, "--systems", "linear", *options]


def test_a_run_leaves_scores_output_and_a_model(trained):
    assert re.fullmatch(r"RunTAC2015-[0-9a-f]{8}", trained.results.name)
    assert "F1, cross-validation" in trained.stdout
    assert list(json.loads((trained.results / "scores.json").read_text())["linear"]["folds"]["by_fold"]) == ["1", "2"]
    assert (trained.results / "linear/folds.end_to_end.tbf").read_text().count("#BeginOfDocument") == 68
    assert (trained.model / "model.json").is_file()


def test_the_same_command_from_another_folder_builds_nothing(trained, run, tmp_path):
    result = run("luigi", *task(trained, "--output", trained.output), cwd=tmp_path)
    unchanged = "linear, cross-validation: nothing has changed since the previous run.\n\n"
    assert (result.returncode, result.stderr, result.stdout.replace(unchanged, "")) == (0, "", trained.stdout)
    assert not list(tmp_path.iterdir())


def test_two_workers_that_are_killed_finish_with_the_same_bytes_as_one(trained, run, contents, tmp_path):
    arguments = task(trained, "--workers", "2")
    command = [Path(sys.executable).with_name("luigi"), *arguments]
    for stages in random.Random(0).sample(range(2, 18), 3):
        with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True) as process:
            list(islice(process.stderr, stages))
            os.killpg(process.pid, signal.SIGKILL)
        assert process.returncode == -signal.SIGKILL
    assert run("luigi", *arguments, cwd=tmp_path).returncode == 0
    assert contents(tmp_path / "output") == contents(trained.output)


def test_a_corpus_without_realis_is_scored_on_a_test_corpus(run, write_corpus, tmp_path):
    write_corpus(tmp_path / "train", {"a": "Rebels {attacked|attack#x} the port. The {raid|attack#x} ended."})
    write_corpus(tmp_path / "test", {"a": "Pirates {attacked|attack} a ship.", "empty": ""})
    for path in tmp_path.glob("*/ere/*"):
        path.write_text(re.sub(r' realis="\w+"', "", path.read_text()))
    options = ["--corpus", "train", "--test-corpus", "test", "--folds", 0, "--systems", "lti1", "--workers", 1]
    result = run("luigi", "--module", "tasks", "RunTAC2015", *options, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    mean = json.loads(Path(result.stdout.splitlines()[-1], "scores.json").read_text())["lti1"]["test"]["mean"]
    assert mean["realis_on_gold"] is None
    assert mean["type"] is not None
