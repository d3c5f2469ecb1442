import os
import shutil

import pytest

import sluice
from pipeline.annotation.resources import SPACY_CHINESE
from pipeline.runtime.cache import Cache
from pipeline.runtime.files import write_text
from pipeline.runtime.records import RECORD
from pipeline.runtime.stage import Stage

LEFTOVER = "train/.0123456789abcdef.partial/half"


def store(folder, number, kind="train"):
    """A command that needs one stage of 1,000 bytes. It runs for as long as its cache is kept."""
    cache, stage = Cache(folder), Stage(kind, "", "evaluation.tables:format_table", settings={"number": number})
    cache.claim(stage)
    write_text(cache.path(stage) / RECORD, "x" * 1000)
    os.utime(cache.path(stage), (number, number))
    return cache, cache.path(stage)


def test_pruning_takes_the_oldest_first_down_to_the_size(tmp_path):
    paths = [store(tmp_path, number)[1] for number in range(4)]
    write_text(tmp_path / LEFTOVER, "half")
    assert sluice.prune_cache(tmp_path).freed == 4
    assert sluice.prune_cache(tmp_path, keep=0, max_size="2.5kB") == (2000, 2000, 0)
    assert [path.exists() for path in paths] == [False, False, True, True]


def test_a_hard_linked_shard_counts_once_and_stays_while_it_is_needed(tmp_path):
    path = store(tmp_path, 1)[1]
    write_text(shard := tmp_path / "shards" / f"{'0' * 20}.parquet", "x" * 500)
    os.link(shard, path / "shard.parquet")
    assert sluice.cache_usage(tmp_path) == {"train": (1, 1500, 0)}
    assert [sluice.prune_cache(tmp_path, keep=keep).freed for keep in (1, 0)] == [0, 1500]


def test_a_running_command_loses_nothing(tmp_path):
    ended = store(tmp_path, 1)[1]
    running, needed = store(tmp_path, 2)
    spared = [needed, tmp_path / LEFTOVER, tmp_path / "shards" / f"{'0' * 20}.parquet"]
    for path in spared[1:]:
        write_text(path, "x")
    assert sluice.prune_cache(tmp_path, keep=0).running == 1
    assert [path.exists() for path in (ended, *spared)] == [False, True, True, True]
    del running
    sluice.prune_cache(tmp_path, keep=0)
    assert not any(path.exists() for path in spared)


def test_models_and_what_is_not_the_caches_are_never_removed(tmp_path):
    model, elsewhere = store(tmp_path / "cache", 1, "model")[1], store(tmp_path / "elsewhere", 1)[1]
    (tmp_path / "cache/linked").symlink_to(elsewhere.parent)
    names = ("nightly/history.jsonl", "Run-1/report.html", "cache/shards/mine.parquet", f"cache/train/{'a' * 20}/mine")
    for name in names:
        write_text(tmp_path / name, "mine")
    assert sluice.prune_cache(tmp_path, keep=0).freed == 0
    assert all(path.exists() for path in (model, elsewhere, *(tmp_path / name for name in names)))


@pytest.mark.parametrize("option", ["--prune", "--last=1"])
def test_another_folder_is_refused_untouched(tmp_path, run, refusal, option):
    write_text(tmp_path / LEFTOVER, "half")
    assert "is not a Sluice cache" in refusal(run("sluice", "cache", ".", option, cwd=tmp_path))
    assert [path.name for path in tmp_path.iterdir()] == ["train"]
    assert (tmp_path / LEFTOVER).exists()


def test_a_bad_size_is_refused(tmp_path):
    store(tmp_path, 1)
    with pytest.raises(sluice.SluiceError, match="such as 500MB"):
        sluice.prune_cache(tmp_path, max_size="-1")


def test_it_says_why_stages_will_run_again_and_runs_none(trained, run, source_copy, contents):
    def python(*words):
        result = run("python", "-m", *words, cwd=source_copy)
        assert result.returncode == 0, result.stderr
        return result.stdout + result.stderr

    shutil.copytree(trained.output, source_copy / "output")
    shutil.copytree(trained.corpus, source_copy / "corpus")
    score = ["luigi", "--module", "tasks", "Score", "--corpus", "corpus", "--folds", "2"]
    python(*score)
    python("sluice", "train", "corpus", "--model", "model", "--cache", "output/cache")
    python("sluice", "cache", "--prune", "--keep", "2")
    assert python("sluice", "cache").count("Nothing will run again") == 2

    with (source_copy / "features/mention/quotation.py").open("a") as file:
        file.write("EDITED = True\n")
    before = contents(source_copy / "output")
    said = python("sluice", "cache")
    assert "7 stages will run" in said
    assert said.count("code: features.mention.quotation, in") == 2
    assert contents(source_copy / "output") == before
    assert "changed since the last run: code: features.mention.quotation" in python(*score)

    (source_copy / "luigi.cfg").write_text("[Score]\nseed = 1\n")
    (source_copy / "corpus/source/empty.txt").write_text("Calm.")
    said = python("sluice", "cache", "--last", "1")
    assert "settings: seed 0 -> 1" in said
    assert "data: corpus of ingest train" in said


def test_resources_are_listed_with_their_folders(run, tmp_path):
    listed = run("sluice", "resources", "--language", "zh", cwd=tmp_path).stdout
    folders = dict(line.split("\t") for line in listed.splitlines())
    assert {str(SPACY_CHINESE), "model default"} <= folders.keys()
    assert all(map(os.path.isdir, folders.values()))
