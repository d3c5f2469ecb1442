import os
import random
import signal

import pytest

from pipeline.runtime.files import PARTIAL

FRONTS = ["luigi", "line"]
MOMENTS = {"luigi": 150, "line": 140}  # a run from nothing has a few more
INTERRUPTED = "Interrupted. The same command resumes."


@pytest.mark.parametrize("front", FRONTS)
def test_runs_that_are_killed_at_25_moments_resume_to_the_clean_result(toys, front):
    """Each is killed at any moment of a first run, and its reruns early on."""
    seeded, kills, number = random.Random(front), 0, 0
    while kills < 25:
        toy = toys(number := number + 1)
        for moment in (seeded.randint(1, MOMENTS[front]), *seeded.sample(range(1, 50), 4)):
            run = toy.run(front, fault=(seeded.choice(["SIGKILL main", "SIGKILL group"]), moment))
            assert (run.status, run.messages) in [(-signal.SIGKILL, []), (0, [])], run.said
            assert not toy.result.exists() or toy.result.read_text() == toy.clean
            kills += bool(run.status)
        assert toy.succeeds(toy.run(front)) == []
        if front == "line":
            assert not list(toy.folder.glob(".*"))


def test_a_rerun_clears_the_half_written_result_of_a_killed_run(toy):
    toy.run("line", "--cache", "cache", fault=("SIGKILL main", "result"))
    assert list(toy.folder.glob(f".*{PARTIAL}"))
    toy.succeeds(toy.run("line", "--cache", "cache"))
    assert not list(toy.folder.glob(".*"))


@pytest.mark.parametrize("front", FRONTS)
def test_ctrl_c_at_any_moment_gets_one_message(toy, front):
    seeded = random.Random(front)
    for whom in ("group", "main"):
        run = toy.run(front, fault=(f"SIGINT {whom}", seeded.randint(10, 35)))
        assert (run.status in (130, -signal.SIGINT), run.messages) == (True, [INTERRUPTED]), run.said
    assert toy.succeeds(toy.run(front)) == []


@pytest.mark.parametrize("front", FRONTS)
def test_a_signal_ends_the_workers_too_whether_they_are_starting_or_busy(toy, front):
    cases = [(signal.SIGINT, True, False), (signal.SIGINT, False, False), (signal.SIGKILL, False, True)]
    toy.order("hold-square0")
    for number, group, busy in cases:
        earlier, run = toy.ran("square0"), toy.start(front, "--spawn")
        run.meanwhile(lambda: toy.ran("square0") - earlier if busy else run.processes("popen_loky"))  # noqa: B023
        run.signal(number, group=group)
        assert run.end().messages == ([INTERRUPTED] if number == signal.SIGINT else []), "\n".join(run.said)
    toy.release()
    assert toy.succeeds(toy.run(front)) == []


def test_a_killed_worker_costs_nothing(toy):
    toy.order("hold-square0")
    run = toy.start("line", "--spawn")
    os.kill(*run.meanwhile(lambda: toy.ran("square0")), signal.SIGKILL)
    toy.release()
    assert toy.succeeds(run) == []


def test_a_job_that_always_kills_its_worker_gets_one_message_each_time(toy):
    toy.order("die-square5")
    for _ in range(2):  # the second time it is the only job
        assert "worker process died each time" in toy.fails(toy.run("line", "--spawn", "--cache", "cache"))
    toy.release()
    assert toy.succeeds(toy.run("line", "--cache", "cache")) == []


def test_a_luigi_task_whose_process_dies_is_named(toy):
    toy.order("die-fold1")
    assert "fold 1 died" in toy.fails(toy.run("luigi"))
    toy.release()
    assert toy.succeeds(toy.run("luigi")) == []
