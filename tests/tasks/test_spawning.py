"""Luigi's tasks where it spawns their processes, as on macOS and Windows."""

import re
import shutil

import pytest

MAIN = "from luigi.cmdline import luigi_run; luigi_run()"
HAND_OVER = """
import multiprocessing, tasks
multiprocessing.set_start_method("spawn")
commands = [kind() for kind in (tasks.RunTAC2016, tasks.RunEDL, tasks.RunSFV, tasks.Ablate, tasks.FetchResources)]
commands += [tasks.NightlyRegression(job=job) for job in ("entities", "slots")]
assert all(command.requires() or command.planned["sample"].stages for command in commands)
handed = [(command, command.requires()) for command in commands]
print(handed, flush=True)
multiprocessing.Process(target=print, args=[handed]).start()
"""


@pytest.fixture
def luigi(run, tmp_path):
    def luigi(*task, method="spawn"):
        script = f"from multiprocessing import set_start_method; set_start_method({method!r}); {MAIN}"
        return run("python", "-c", script, "--module", "tasks", *task, "--workers", 2, cwd=tmp_path)

    return luigi


def test_the_nightly_builds_a_stage_with_the_same_bytes_and_the_typed_options(luigi, trained, contents, tmp_path):
    shutil.copytree(trained.output / "cache", cache := tmp_path / "output" / "cache")
    shutil.rmtree(cache / "score")
    result = luigi("NightlyRegression", "--accept", *trained.options, "--systems", "linear", "--log-level", "INFO")
    assert result.returncode == 0, result.stderr
    assert re.findall(r"(?m)^ *\d+\.\d s  (.*)$", result.stderr) == ["score linear folds"]
    assert len(set(re.findall(r"INFO: \[pid (\d+)\] .* running ", result.stderr))) == 2  # the night and its step
    assert contents(cache / "score") == contents(trained.output / "cache" / "score")


@pytest.mark.parametrize("method", ["spawn", "forkserver"])  # the latter is Linux's from Python 3.14
def test_a_mistake_in_a_stage_gets_one_message(luigi, refusal, write_corpus, tmp_path, method):
    write_corpus(tmp_path / "corpus", {"a": "Rebels {attacked|attack} the port."})
    (tmp_path / "corpus/source/a.txt").write_text("Rebels left the port alone.")
    said = refusal(luigi("Ingest", "--corpus", "corpus", method=method))
    assert re.fullmatch(r"ERROR: .*is not at offset.*\n?.*", said)


def test_the_other_commands_and_their_plans_can_be_handed_over(run, tmp_path):
    result = run("python", "-c", HAND_OVER, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    parent, child = result.stdout.splitlines()
    assert parent == child
