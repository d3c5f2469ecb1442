import re
import shutil

import pytest


def built(result):
    assert result.returncode == 0, result.stderr
    return re.findall(r"(?m)^ *\d+\.\d s  (.*)$", result.stderr)


@pytest.fixture
def warm(trained, run, tmp_path):
    """Run a task on a copy of the shared cache."""
    shutil.copytree(trained.output, tmp_path / "output")
    return lambda *task: run("luigi", "--module", "tasks", *task, *trained.options, cwd=tmp_path)


@pytest.mark.parametrize(
    ("task", "workers", "stages"),
    [
        ("Ingest", 1, ["ingest train"]),
        ("Annotate --family governor", 1, ["annotate train syntax"]),
        ("ExtractFeatures --family quotation --system lti1", 2, ["features train realis quotation"]),
        ("Train --fold 2", 1, [f"train linear {decision} fold 2" for decision in ("hoppers", "nuggets", "realis")]),
        ("Decode --fold 1", 2, ["decode linear fold 1"]),
        ("Score", 2, ["score linear folds"]),
    ],
)
def test_force_reruns_the_stage_alone_and_gives_the_same_bytes(
    warm, trained, contents, tmp_path, task, workers, stages
):
    result = warm(*task.split(), "--force", "--workers", workers)
    assert sorted(built(result)) == stages
    assert sorted(re.findall(r"(?m)^(.*)\t/", result.stdout)) == stages
    assert contents(trained.output).items() <= contents(tmp_path / "output").items()


def test_a_forced_stage_waits_for_the_forced_stages_that_it_reads(warm):
    stages = built(warm("Train", "--force", "--workers", 2))
    assert (len(stages), stages[-1]) == (4, "model linear")


def test_without_force_a_cached_stage_is_only_reported(warm):
    result = warm("Score")
    assert built(result) == []
    assert "F1, cross-validation" in result.stdout


def test_force_works_each_time_in_one_process(trained, run, tmp_path):
    script = f"""
import luigi, tasks
for _ in range(2):
    assert luigi.build([tasks.Ingest(corpus={str(trained.corpus)!r}, force=True)], workers=1)
"""
    assert built(run("python", "-c", script, cwd=tmp_path)) == ["ingest train"] * 2


def test_an_edited_family_reruns_only_itself_and_what_depends_on_it(trained, run, source_copy):
    shutil.copytree(trained.output, source_copy / "output")
    with (source_copy / "features/mention/quotation.py").open("a") as file:
        file.write("EDITED = True\n")
    stages = built(run("python", "-m", "luigi", "--module", "tasks", "Score", *trained.options, cwd=source_copy))
    assert sorted(stages) == [
        "decode linear fold 1",
        "decode linear fold 2",
        "features train realis quotation",
        "matrix train linear realis",
        "score linear folds",
        "train linear realis fold 1",
        "train linear realis fold 2",
    ]
