import gzip
import shutil

import numpy as np
import pytest

from features import Column
from pipeline.errors import FileError
from pipeline.roles.frame_files import Roleset, read_frame_files
from pipeline.roles.gold import GoldPredicate
from pipeline.roles.labeller import Labeller, Labelling
from pipeline.roles.propbank import read_propbank
from pipeline.roles.scoring import scores
from pipeline.runtime.cache import Cache
from tasks.roles import TrainRoles

SENTENCE = """\
d 0 0 The DT * - - (ARG0*
d 0 1 rebels NNS * - - *)
d 0 2 ca MD * - - (ARGM-MOD*)
d 0 3 n't RB * - - (ARGM-NEG*)
d 0 4 win VB * win win.01 (V*)
d 0 5 . . * - - *

"""
FRAME = """<frameset><roleset id="win.01"><alias pos="v">win</alias>
<role n="0" f="pag"><rolelink resource="VerbNet" class="get-13.5"/></role></roleset></frameset>"""


def written(folder, text):
    (path := folder / "propositions.conll.gz").write_bytes(gzip.compress(text.encode()))
    return path


@pytest.fixture
def frames(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frames")
    (folder / "win.xml").write_text(FRAME)
    return shutil.make_archive(tmp_path_factory.mktemp("archive") / "frames", "gztar", folder)


def test_sentences_become_text_with_offsets(tmp_path):
    (document,), (_, second) = read_propbank(written(tmp_path, SENTENCE * 2))
    assert document.text == "The rebels can't win.\n\n" * 2
    assert (second.roleset, document.text[second.offset :]) == ("win.01", "win.\n\n")
    found = {role: document.text[slice(*span)] for role, span in second.arguments}
    assert found == {"ARG0": "The rebels", "ARGM-MOD": "ca", "ARGM-NEG": "n't"}


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "no predicates"), ("a b c", "line 1: has 3 columns"), (SENTENCE.replace("(ARG0*", "*"), "line 2: column 9")],
)
def test_other_columns_are_refused(tmp_path, text, message):
    with pytest.raises(FileError, match=message):
        read_propbank(written(tmp_path, text))


@pytest.mark.parametrize("read", [read_propbank, read_frame_files])
def test_a_file_of_another_kind_is_refused_by_name(tmp_path, read):
    (tmp_path / "notes.gz").write_text("Some notes.")
    with pytest.raises(FileError, match=r"notes\.gz: is not"):
        read(tmp_path / "notes.gz")


def test_frame_files(frames):
    assert read_frame_files(frames) == [Roleset("win.01", ["win v"], "0PAG", "get")]


def test_a_span_is_matched_once_and_wrong_predicates_cost_their_arguments():
    gold = [GoldPredicate(2, "win.01", [("ARG0", range(2))]), GoldPredicate(7, "go.01", [("ARG1", range(5, 7))])]
    rolesets, roles = Column.of(["win.01", "be.01"]), Column.of(["ARG0", "ARG0", "ARG1"])
    found = scores(Labelling(np.array([2, 4]), rolesets, np.array([2, 2, 4]), np.array([0, 1, 5]), roles), gold)
    assert (found["predicates F1"], found["roleset accuracy"], found["arguments F1"]) == (50, 100, 40)


def test_the_task_writes_weights_and_prints_scores(tmp_path, frames, capsys):
    written(tmp_path, SENTENCE * 20)
    folders = {"corpus": tmp_path, "test_corpus": tmp_path, "weights": tmp_path / "weights", "output": tmp_path}
    task = TrainRoles(frames=frames, **{name: str(path) for name, path in folders.items()})
    Cache(tmp_path / "cache").build_all(*task.targets())
    task.report()
    assert ["arguments", "F1", "100.00"] in [line.split() for line in capsys.readouterr().out.splitlines()]
    assert Labeller.load(tmp_path / "weights").roles == ["", "ARG0", "ARGM-MOD", "ARGM-NEG"]
