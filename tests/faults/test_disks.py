import random
import shutil

import pytest

from pipeline.runtime.files import remove

FRONTS = ["luigi", "line"]
CACHE = {"luigi": [], "line": ["--cache", "output/cache"]}


def cut(file):
    file.write_bytes(file.read_bytes()[: file.stat().st_size // 2])


def alter(file):
    content = bytearray(file.read_bytes())
    content[len(content) // 2] ^= 1
    file.write_bytes(content)


DAMAGES = [cut, alter, remove]


@pytest.mark.parametrize("front", FRONTS)
def test_a_full_disk_gets_one_message_and_spares_the_earlier_result(toys, front):
    for moment in random.Random(front).sample(range(1, 130), 2):
        (toy := toys(moment)).result.write_text("earlier")
        message = toy.fails(toy.run(front, fault=("full", moment)))
        assert str(toy.folder) in message or message.startswith("result")
        assert "File too large" in message
        assert toy.result.read_text() == "earlier"
        assert toy.succeeds(toy.run(front)) == []


@pytest.mark.parametrize(("front", "turns"), [("luigi", 1), ("line", 3)])
def test_damaged_files_of_every_kind_are_made_again(toy, contents, front, turns):
    """Those behind the finished last stage too, and each kind by each damage."""
    toy.succeeds(toy.run(front, *CACHE[front]))
    cache = toy.folder / "output" / "cache"
    clean = contents(cache), contents(toy.resources)
    kinds = ["split/*/numbers/*", "square/*/_stage.json", "double/*/*.parquet", "fold/*/sum", "_commands/*.json"]
    for turn in range(turns):
        files = [min(cache.glob(kind)) for kind in kinds] + list(toy.resources.glob("tables/*/offset"))
        for number, file in enumerate(files):
            DAMAGES[(turn + number) % 3](file)
        messages = toy.succeeds(toy.run(front, *CACHE[front]))
        assert len(messages) in (4, 5)  # an output without its record is merely missing
        assert all(" is damaged, so the stage " in message for message in messages)
        assert (contents(cache), contents(toy.resources)) == clean


def test_a_damaged_shard_in_the_store_is_made_again(toy, contents):
    toy.succeeds(toy.run("line", "--cache", "cache"))
    clean = contents(toy.folder / "cache")
    for kind in ("square", "double", "fold", "score"):
        shutil.rmtree(toy.folder / "cache" / kind)
    for damage, file in zip(DAMAGES * 2, sorted(toy.folder.glob("cache/shards/*/*")), strict=False):
        damage(file)
    assert toy.succeeds(toy.run("line", "--cache", "cache")) == []
    assert contents(toy.folder / "cache") == clean


def test_a_damaged_model_in_a_run_folder_is_put_back(trained, fork, contents, tmp_path):
    shutil.copytree(trained.output, tmp_path / "output")
    results = tmp_path / "output" / trained.results.name
    for damage, file in zip(DAMAGES, sorted(results.glob("linear/model/*/*.npy")), strict=False):
        damage(file)
    cut(results / "scores.json")
    with fork("luigi", "--module", "tasks", "RunTAC2015", *trained.options, "--systems", "linear", cwd=tmp_path) as run:
        assert (run.end().status, run.messages) == (0, [])
    assert contents(results) == contents(trained.results)


def test_two_luigi_runs_share_an_output_folder(toy):
    toy.order("hold-square3")
    runs = [toy.start("luigi") for _ in range(2)]
    runs[0].meanwhile(lambda: len(toy.ran("square3")) == 2)
    toy.release()
    assert [toy.succeeds(run) for run in runs] == [[], []]


@pytest.mark.parametrize("options", [[], ["--cache", "cache"]])
def test_two_commands_with_one_result_take_turns(toy, options):
    toy.order("hold-square3")
    first = toy.start("line", *options)
    first.meanwhile(lambda: toy.ran("square3"))
    second = toy.start("line", *options)
    second.meanwhile(lambda: second.messages)
    toy.release()
    assert toy.succeeds(first) == []
    assert toy.succeeds(second) == [f"Waiting for another run, which is writing {toy.result}."]
    assert not list(toy.folder.glob(".*"))
