import json
import os
import shutil
import signal
from contextlib import ExitStack
from pathlib import Path

import pytest

import sluice
from benchmarks.sessions import Session, dask_scheduler, dask_worker, free_port, has_joined, is_listening
from pipeline.runtime.cluster import MAX_LOSSES
from pipeline.runtime.resources import SETTING, resource_folder

HERE = Path(__file__).parent
STAGES = (HERE / "toy_stages.py").read_text()
EDITED = STAGES.replace("[2 * read(squares)[0]]", "[read(squares)[0] * 2]")


def start_scheduler(fork, folder):
    scheduler = fork("dask", *dask_scheduler(port := free_port()), cwd=folder)
    scheduler.meanwhile(lambda: is_listening(port))
    return scheduler, f"tcp://127.0.0.1:{port}"


@pytest.fixture(scope="module")
def address(fork, tmp_path_factory):
    scheduler, address = start_scheduler(fork, tmp_path_factory.mktemp("scheduler"))
    with scheduler:
        yield address


@pytest.fixture
def worker(fork, address, toy):
    """Starts a worker, by default one that has all that the toy has."""

    def worker(address=address, *, cwd=toy.folder, start=fork, **environment):
        words = [*dask_worker(address), "--local-directory", toy.folder / "dask"]
        started = workers.enter_context(start("dask", *words, cwd=cwd, **{SETTING: toy.resources} | environment))
        started.meanwhile(lambda: has_joined(started))
        return started

    with ExitStack() as workers:
        yield worker


def other_code(folder):
    (folder / "toy_stages.py").write_text(EDITED)
    return folder


@pytest.mark.parametrize("front", ["luigi", "line"])
def test_shards_and_folds_run_on_the_workers_and_the_loss_of_one_costs_nothing(toy, worker, address, front):
    workers = {worker().pid for _ in range(2)}
    toy.order("hold-square2")
    run = toy.start(front, "--cluster", address)
    os.kill(*run.meanwhile(lambda: toy.ran("square2")), signal.SIGKILL)
    toy.release()
    assert toy.succeeds(run) == []
    assert toy.ran() == toy.ran("square2") == workers
    assert len(toy.ran("fold*")) == 1


def test_a_run_waits_for_a_first_worker_and_for_another_when_that_is_lost(toy, worker, address):
    toy.order("hold-fold0")
    run = toy.start("line", "--cluster", address)
    run.meanwhile(lambda: run.messages)
    first = worker()
    run.meanwhile(lambda: toy.ran("fold0"))
    first.kill()
    toy.release()
    second = worker()
    assert set(toy.succeeds(run)) == {f"Waiting 60 s for a worker to join {address}."}
    assert toy.ran("fold0") == {first.pid, second.pid}


def test_a_job_that_always_kills_its_worker_gets_one_message(toy, worker, address):
    toy.order("die-square1")
    run = toy.start("line", "--cluster", address, "--cache", "cache")
    for _ in range(MAX_LOSSES):
        worker().end()
    worker()
    *waits, last = run.end().messages
    assert (run.status, "worker process died each time" in last) == (1, True), run.said
    assert all(message.startswith("Waiting") for message in waits)
    toy.release()
    assert toy.succeeds(toy.run("line", "--cluster", address, "--cache", "cache")) == []


@pytest.mark.parametrize("front", ["luigi", "line"])
def test_a_lost_scheduler_gets_one_message_and_so_does_its_empty_address(toy, worker, fork, front):
    scheduler, address = start_scheduler(fork, toy.folder)
    with scheduler:
        worker(address), worker(address)
        toy.order("hold-fold0"), toy.order("hold-fold1")
        run = toy.start(front, "--cluster", address, waits={"CONNECT_SECONDS": 2})
        run.meanwhile(lambda: toy.ran("fold*"))
    assert f" at {address}" in toy.fails(run)
    again = toy.run(front, "--cluster", address, waits={"CONNECT_SECONDS": 0.1})
    assert f"No Dask scheduler answers at {address}" in toy.fails(again)
    toy.release()
    assert toy.succeeds(toy.run(front)) == []


def test_a_cluster_without_workers_is_given_up(toy, address):
    assert "has no worker" in toy.fails(toy.run("luigi", "--cluster", address, waits={"PATIENCE_SECONDS": 0}))


@pytest.mark.parametrize(("front", "group"), [("luigi", False), ("line", True)])
def test_ctrl_c_ends_a_run_that_waits_for_the_cluster(toy, address, front, group):
    run = toy.start(front, "--cluster", address)
    run.meanwhile(lambda: run.messages)
    run.signal(signal.SIGINT, group=group)
    assert run.end().messages[1:] == ["Interrupted. The same command resumes."]


@pytest.mark.parametrize(
    ("fault", "front", "reason"),
    [("code", "luigi", "1 module (toy_stages)"), ("resources", "line", "1 resource (tables toy)"),
     ("cache", "line", "does not see the cache folder")],
)  # fmt: skip
def test_a_worker_that_differs_is_refused_alone_and_beside_a_good_one(toy, toys, worker, address, fault, front, reason):
    elsewhere, options = toys("elsewhere"), ["--cluster", address]
    if fault == "resources":
        toy.succeeds(toy.run("line"))
        shutil.copytree(toy.resources, elsewhere.resources)
        next(elsewhere.resources.glob("tables/*/offset")).write_text("101")
        bad = worker(**{SETTING: elsewhere.resources})
    elif fault == "cache":
        options += ["--cache", "/proc/self/cwd/cache"]  # one path, and another folder for a process that is elsewhere
        bad = worker(cwd=elsewhere.folder)
    else:
        bad = worker(cwd=other_code(elsewhere.folder))
    assert reason in (refusal := toy.fails(toy.run(front, *options)))
    worker()
    assert toy.succeeds(toy.run(front, *options)) == [refusal.removeprefix("ERROR: ")]
    assert bad.pid not in toy.ran()


def test_a_worker_that_has_run_code_which_is_since_edited_is_refused(toy, worker, address):
    worker()
    assert toy.succeeds(toy.run("line", "--cluster", address)) == []
    other_code(toy.folder)
    assert "its code differs in 1 module (toy_stages)" in toy.fails(toy.run("line", "--cluster", address))


def test_a_worker_with_sluice_and_its_resources_elsewhere_gives_the_same_bytes(
    trained, toy, worker, address, fork, source_copy, contents
):
    (toy.folder / "linked").symlink_to(resource_folder())
    serving = worker(start=Session.start, PYTHONPATH=source_copy, **{SETTING: toy.folder / "linked"})
    shutil.copytree(trained.output / "cache", toy.folder / "output" / "cache")
    for stage in toy.folder.glob("output/cache/*/*/_stage.json"):
        if json.loads(stage.read_bytes())["stage"].endswith("fold 1"):
            shutil.rmtree(stage.parent)

    def succeeds(*words):
        with fork(*words, "--cluster", address, cwd=toy.folder) as run:
            assert (run.end().status, run.messages) == (0, [])

    succeeds("luigi", "--module", "tasks", "RunTAC2015", *trained.options, "--systems", "linear")
    assert contents(toy.folder / "output") == contents(trained.output)
    assert "numba" in Path(f"/proc/{serving.pid}/maps").read_text()  # which only the learners load

    succeeds("sluice", "extract", texts := trained.corpus / "source", "--model", trained.model, "--out", "there.tbf")
    sluice.extract(texts, model=trained.model, out=toy.folder / "here.tbf", workers=1)
    assert (toy.folder / "there.tbf").read_bytes() == (toy.folder / "here.tbf").read_bytes()


def test_without_the_extra_the_message_names_it(toy):
    (toy.folder / "sitecustomize.py").write_text("import sys\nsys.modules['distributed'] = None")
    words = ["extract", "controls", "--out", "out.tbf", "--cluster", f"tcp://127.0.0.1:{free_port()}"]
    with Session.start("sluice", *words, cwd=toy.folder, PYTHONPATH=f"{toy.folder}:{HERE.parents[1]}") as run:
        assert 'pip install ".[cluster]"' in toy.fails(run)
