from itertools import count

from pipeline.runtime import progress


def test_the_estimate_weighs_shards_by_size_and_leaves_out_the_start_up(monkeypatch, capsys):
    clock, heard = iter([0, 100, 130, 140, 150]), []
    monkeypatch.setattr(progress.time, "time", lambda: next(clock, 150))
    progress.Progress(shown=True, listener=lambda *told: heard.append(told)).follow([50, 30, 10, 10], "work", 4, 100)
    states = [
        "1 of 4 shards",
        "2 of 4 shards, about 0:00:20 left",
        "3 of 4 shards, about 0:00:10 left",
        "4 of 4 shards",
    ]
    assert heard == list(zip([0.5, 0.8, 0.9, 1], states, strict=True))
    assert capsys.readouterr().err.splitlines()[:2] == [f"work: {state}" for state in states[:2]]


def test_a_quick_job_says_nothing(monkeypatch, capsys):
    monkeypatch.setattr(progress.time, "time", count(step=0.001).__next__)
    progress.Progress(shown=True).follow([1] * 100, "work", 100, 100)
    assert capsys.readouterr().err == ""
