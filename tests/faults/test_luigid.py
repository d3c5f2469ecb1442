import json
import signal
from urllib.request import ProxyHandler, build_opener

import pytest

from benchmarks.sessions import free_port, is_listening


@pytest.fixture(scope="module")
def port(fork, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("luigid"), free_port()
    with fork("luigid", "--address", "127.0.0.1", "--port", port, "--state-path", "state", cwd=folder) as luigid:
        luigid.meanwhile(lambda: is_listening(port))
        yield port


def url(port):
    return ["--scheduler-url", f"http://127.0.0.1:{port}"]


def graph(port):
    with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/api/graph") as answer:
        return json.load(answer)["response"]


def test_luigid_shows_the_stages_and_their_progress(toy, port):
    toy.order("hold-square5")
    run = toy.start("luigi", *url(port))
    run.meanwhile(lambda: toy.ran("square5"))
    tasks = graph(port)
    (running,) = (task for task in tasks.values() if task["status"] == "RUNNING")
    assert {"Toy", "split", "square", "double", "fold 0", "fold 1", "score"} < {task["name"] for task in tasks.values()}
    assert {tasks[each]["name"] for each in running["deps"]} == {"split", "tables toy"}
    assert (running["name"], running["progress_percentage"]) == ("square", 83)
    assert running["status_message"].startswith("5 of 6 shards")
    toy.release()
    assert toy.succeeds(run) == []
    assert {task["status"] for task in graph(port).values()} == {"DONE"}


def test_a_run_works_again_at_once_after_a_kill_and_after_a_failure(toy, port):
    assert toy.run("luigi", *url(port), fault=("SIGKILL group", 60)).status == -signal.SIGKILL
    toy.order("die-fold0")
    assert "fold 0 died" in toy.fails(toy.run("luigi", *url(port)))
    toy.release()
    assert toy.succeeds(toy.run("luigi", "--scheduler-host", "127.0.0.1", "--scheduler-port", port)) == []


def test_two_runs_at_once(toy, port):
    toy.order("hold-fold0")
    runs = [toy.start("luigi", *url(port)) for _ in range(2)]
    runs[0].meanwhile(lambda: len(toy.ran("fold0")) == 2)
    toy.release()
    assert [toy.succeeds(run) for run in runs] == [[], []]


def test_an_address_without_luigid_gets_one_message(toy):
    assert "Start `luigid`" in toy.fails(toy.run("luigi", *url(free_port())))
