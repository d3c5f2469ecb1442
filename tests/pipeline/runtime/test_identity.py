"""Which changes alter a stage's identity, and which do not."""

import os
import shutil
from dataclasses import replace

import pytest

from pipeline.errors import FileError
from pipeline.runtime import code
from pipeline.runtime.cache import Cache
from pipeline.runtime.resources import Resource
from pipeline.runtime.stage import Files, Stage

MAIN = '''"""A stage."""
def write(out, *, size):
    """Write a file."""
    from toy import helper
    (out / "size").write_text(str(size * helper.FACTOR))
'''
STAGE = Stage("toy", "first", "toy.main:write", settings={"size": 1})


@pytest.fixture
def toy(tmp_path, monkeypatch):
    (tmp_path / "toy").mkdir()
    for name, text in {"__init__": "", "main": MAIN, "helper": "FACTOR = 2\n", "unused": "FACTOR = 2\n"}.items():
        (tmp_path / "toy" / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path / "toy"


def identity(**changes):
    """The digest as a new process would find it."""
    for remembered in (code._location, code._source_file, code._read_module):
        remembered.cache_clear()
    return replace(STAGE, **changes).digest


@pytest.mark.parametrize(
    ("module", "old", "new", "alters"),
    [
        ("main", "def write", "# A comment.\n\n\ndef write", False),
        ("main", "A stage.", "Other words.", False),
        ("main", '    """Write a file."""\n', "", False),
        ("main", '"size"', "'size'", False),
        ("unused", "2", "3", False),
        ("main", "size *", "size +", True),
        ("helper", "2", "3", True),
        ("__init__", "", "FLAG = 1", True),
    ],
)
def test_an_edit(toy, module, old, new, alters):
    before, path = identity(), toy / f"{module}.py"
    path.write_text(path.read_text().replace(old, new))
    assert (identity() != before) == alters


def test_settings_inputs_and_resources_count_but_labels_and_parallelism_do_not(toy):
    resource = Resource("words", "1", "words.conda", "ab", 1, ())
    inputs = [STAGE, replace(STAGE, settings={"size": 2}), resource, replace(resource, version="2")]
    assert len({identity(), identity(settings={"size": 2}), *(identity(inputs={"x": x}) for x in inputs)}) == 6
    assert identity(label="second", parallel_from=2) == identity()


def test_a_library_counts_by_its_version(toy):
    (toy / "helper.py").write_text("import pytest\n")
    identity()
    assert replace(STAGE).recipe["libraries"] == {"pytest": pytest.__version__}


def test_a_syntax_error_is_named_by_file_and_line(toy):
    (toy / "helper.py").write_text("\ndef (")
    with pytest.raises(FileError, match=r"helper\.py, line 2"):
        identity()


def test_files_count_by_name_and_content_but_not_by_place_or_time(toy, tmp_path):
    def of(folder):
        return Files(folder, list(folder.iterdir())).digest

    moved = shutil.copytree(toy, tmp_path / "moved")
    os.utime(moved / "main.py", (0, 0))
    assert of(moved) == of(toy)
    (moved / "main.py").write_text("other")
    edited = of(moved)
    (moved / "main.py").rename(moved / "renamed.py")
    assert len({of(toy), edited, of(moved)}) == 3


def test_going_back_to_a_setting_is_a_hit_wherever_the_cache_lies(toy, tmp_path):
    identity()
    cache = Cache(tmp_path / "cache")
    cache.build_all(replace(STAGE))
    first = cache.record(replace(STAGE))
    cache.build_all(replace(STAGE, settings={"size": 2}))
    moved = Cache(cache.folder.rename(tmp_path / "moved"), workers=2)
    moved.build_all(replace(STAGE))
    assert moved.record(replace(STAGE)) == first


def test_a_damaged_note_of_a_syntax_tree_changes_no_identity(toy, tmp_path, monkeypatch):
    monkeypatch.setenv("SLUICE_RESOURCES", str(tmp_path / "resources"))
    before = identity()
    notes = list(tmp_path.glob("resources/syntax-trees/*"))
    assert len(notes) == 3
    for damage in (lambda text: text.replace("helper", "unused"), lambda text: text[:9], lambda text: "7"):
        for note in notes:
            note.write_text(damage(note.read_text()))
        assert identity() == before
