from pathlib import Path

import pytest

from pipeline.corpus.brat import read_brat
from pipeline.corpus.document import Document, Mention
from pipeline.corpus.findings import FileErrors
from pipeline.errors import FileError

TEXT = "Crews quit.\nThey walk right out."
LINES = [
    "T1\tPersonnel_End-Position 6 10\tquit",
    "E180\tPersonnel_End-Position:T1 Person:T5",
    "A1\tRealis E180 Actual",
    "T2\tpersonnel_endposition 17 21;28 31\twalk out",
    "E207\tpersonnel_endposition:T2",
    "M2\tRealis E207 other",
    "E9\tConflict_Demonstrate:T2",
    "R1\tCoreference Arg1:E180 Arg2:E207\t",
    "R2\tAfter Arg1:E180 Arg2:E9",
    "A3\tQuestionable E9",
    "T5\tPER 0 5\tCrews",
    "T6\tUnannotated 12 16\tThey",
    "#1\tAnnotatorNotes E9\tunsure",
    "N1\tReference T5 Wiki:1\tCrews",
]


@pytest.fixture
def read(tmp_path):
    def read(*extra, text=TEXT, line_end="\r\n"):
        (tmp_path / "d.ann").write_bytes(line_end.join([*LINES, *extra, ""]).encode("utf-8-sig"))
        return read_brat(tmp_path / "d.ann", Document("d", text), Path("d.txt"))

    return read


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_nuggets_realis_and_hoppers(read, caplog, line_end):
    document = read(line_end=line_end)
    assert document.mentions == (
        Mention("E180", ((6, 10),), "quit", "Personnel_End-Position", "Actual", "E180"),
        Mention("E207", ((17, 21), (28, 31)), "walk out", "Personnel_End-Position", "Other", "E180"),
        Mention("E9", ((17, 21), (28, 31)), "walk out", "Conflict_Demonstrate"),
    )
    assert document.unannotated == ((12, 16),)
    assert not caplog.messages


@pytest.mark.parametrize("link", ["R3\tCoreference Arg1:E9 Arg2:E207", "*\tCoreference E9 E180"])
def test_links_chain(read, link):
    assert len({mention.hopper for mention in read(link).mentions}) == 1


def test_other_line_ends_in_the_source_are_repaired(read, caplog):
    assert read(text=TEXT.replace("\n", "\r\n")).mentions[1].spans == ((18, 22), (29, 32))
    assert "CRLF" in caplog.text


def test_a_span_with_no_event_is_reported(read, caplog):
    read("T7\tLife_Die 22 27\tright")
    assert "line 15: left out T7" in caplog.text


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["T7 Life_Die 6 10 quit"], "not a brat line"),
        (["A7\tRealis E9"], "not a brat line"),
        (["T1\tLife_Die 6 10\tquit"], "already used"),
        (["E7\tLife_Die:T7"], 'no T line with the id "T7"'),
        (["R7\tCoreference Arg1:E9 Arg2:E7"], 'no E line with the id "E7"'),
        (["A7\tRealis E9 Maybe"], 'no realis "Maybe"'),
        (["A7\tRealis E180 Other"], "another realis"),
        (["T7\tLife_Die 6 10\tdied", "E7\tLife_Die:T7"], '"died" is not at offset 6'),
    ],
)
def test_faults_name_their_line(read, lines, message):
    with pytest.raises(FileError, match=f"line 15: .*{message}"):
        read(*lines)


def test_one_pass_finds_every_bad_line(read):
    with pytest.raises(FileErrors) as error:
        read("what", "T8\tis this")
    assert [fault.line for fault in error.value.faults] == [15, 16]
