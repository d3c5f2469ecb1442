import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.corpus.document import REALIS, Mention
from pipeline.corpus.tbf import BEGIN, END, format_tbf, parse_tbf, read_tbf
from pipeline.errors import FileError, SluiceError

EXAMPLE = """\
#BeginOfDocument story
run\tstory\tE3\t140,144\traid\tConflict_Attack\tActual
run\tstory\tE2\t90,94;99,102\ttook off\tMovement_Transport-Person\tNOT_ANNOTATED
run\tstory\tE1\t52,58\traided\tConflict_Attack\tOther
@Coreference\tC1\tE3,E1
#EndOfDocument
#BeginOfDocument quiet
#EndOfDocument
"""
MENTIONS = {
    "story": [
        Mention("E3", ((140, 144),), "raid", "Conflict_Attack", "Actual", "C1"),
        Mention("E2", ((90, 94), (99, 102)), "took off", "Movement_Transport-Person"),
        Mention("E1", ((52, 58),), "raided", "Conflict_Attack", "Other", "C1"),
    ],
    "quiet": [],
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.tbf"


def line(name="E1", span="0,4", text="word"):
    return f"run\td\t{name}\t{span}\t{text}\tLife_Die\tActual"


def block(*lines):
    return "\n".join([f"{BEGIN} d", *lines, END, ""])


def test_writing():
    assert format_tbf(MENTIONS, run="run") == EXAMPLE


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE,
        "\ufeff" + EXAMPLE,
        EXAMPLE.rstrip(),
        EXAMPLE.replace("\n", "\r"),
        EXAMPLE.replace("\n", "\r\n"),
        EXAMPLE.replace("\n", " \n\n# a comment\n"),
        EXAMPLE.replace("E3,E1", "E3 , E1,E3"),
        EXAMPLE.replace("@Coreference", "@After\tR1\tE1,E2\n@coreference"),
        EXAMPLE.replace("Actual", "ACTUAL\t0.5\t1\t1"),
        EXAMPLE.replace("run\tstory", "other\tother"),
        EXAMPLE.replace("52,58", "52,58,99"),
    ],
)
def test_reading_with_harmless_variations(path, text):
    path.write_bytes(text.encode())
    assert read_tbf(path) == MENTIONS


def test_another_encoding_must_be_named(path):
    path.write_text(EXAMPLE, encoding="utf-16")
    assert read_tbf(path, encoding="utf-16") == MENTIONS
    with pytest.raises(FileError, match="--encoding"):
        read_tbf(path)


def test_only_a_line_feed_ends_a_line(path):
    path.write_bytes(block(line(text="a\x85b")).encode())
    assert read_tbf(path)["d"][0].text == "a\x85b"


def test_hoppers_with_one_id_stay_apart(path):
    path.write_text(block("@Coreference\tC\tE1", "@Coreference\tC\tE2", line("E1"), line("E2")))
    assert len({mention.hopper for mention in read_tbf(path)["d"]}) == 2


def test_unwanted_documents_are_not_parsed(path):
    path.write_text(EXAMPLE + block("nonsense"))
    assert read_tbf(path, only={"story"}) == MENTIONS | {"d": []}


@pytest.mark.parametrize(
    ("text", "number", "cause"),
    [
        (block() + block(), 3, "already began on line 1"),
        (f"{BEGIN} first\n{block()}", 1, "never closed"),
        (f"{BEGIN} d\n{line()}", 1, "never closed"),
        (block() + END, 3, "closes no document"),
        (line(), 1, "in no document"),
        (block("@Coreference\tC1\tE1", line().replace("\t", " ")), 3, "7 columns"),
        (block(line(), line()), 3, "already used on line 2"),
        (block(line(span="t1,t2")), 2, "token ids"),
        (block(line(span="7")), 2, "token ids"),
        (block(line(span="16,17", text="took off")), 2, "token ids"),
        (block(line(span="0,4;")), 2, "not character offsets"),
        (block(line(span="-2,4")), 2, "negative"),
        (block(line(span="4,4")), 2, "empty or reversed"),
        (block(line(span="0,2;9,4")), 2, "empty or reversed"),
        (block(line(), "@Coreference\tE1"), 3, "3 columns"),
        (block(line(), "@After\tR1\tE1"), 3, "one mention"),
        (block(line(), "@Coreference\tC1\tE1,E9"), 3, '"E9", which is no mention'),
        (block(line(), "@Coreference\tC1\tE1", "@Coreference\tC2\tE1"), 4, "already in the hopper on line 3"),
    ],
)
def test_a_refusal_names_file_line_and_cause(path, text, number, cause):
    path.write_text(text)
    with pytest.raises(FileError, match=cause) as refusal:
        read_tbf(path)
    assert str(refusal.value).startswith(f"{path}, line {number}: ")


def test_one_pass_finds_every_fault():
    _, faults = parse_tbf(block("@Coreference\tC1\tE1,E9", line(span="x"), line("E2", "3,1")) + END)
    assert [number for number, _ in faults] == [2, 3, 4, 6]


def test_tabs_and_line_breaks_in_text_become_spaces():
    written = format_tbf({"d": [Mention("E1", ((0, 4),), "a\tb\r\nc\u2028d", "Life_Die", "Actual")]}, run="run")
    assert written == block(line(text="a b  c d"))


@pytest.mark.parametrize(
    ("run", "document", "mention"), [("#1", "d", "E"), ("", "d", "E"), ("r", "a\nb", "E"), ("r", "d", "E,1")]
)
def test_names_that_would_be_misread_are_not_written(run, document, mention):
    with pytest.raises(SluiceError, match="TBF"):
        format_tbf({document: [Mention(mention, ((0, 4),), "word", "Life_Die")]}, run=run)


pieces = st.builds(lambda begin, length: (begin, begin + length), st.integers(0, 99), st.integers(2, 9))
mentions = st.builds(
    Mention,
    id=st.text("E1#é", min_size=1, max_size=3),
    spans=st.lists(pieces, min_size=1, max_size=2).map(tuple),
    text=st.text("ab #@,袭"),
    type=st.sampled_from(["Life_Die", "life.be-born"]),
    realis=st.sampled_from([*REALIS, None]),
    hopper=st.sampled_from(["a", "b\t", None]),
    confidence=st.none(),
    arguments=st.just(()),
)


@given(st.dictionaries(st.text("d1./", min_size=1), st.lists(mentions, unique_by=lambda mention: mention.id)))
def test_a_round_trip_changes_only_the_names_of_hoppers(documents):
    def with_members(found):
        return [
            m._replace(hopper={n.id for n in found if n is m or (m.hopper and n.hopper == m.hopper)}) for m in found
        ]

    read, faults = parse_tbf(format_tbf(documents, run="run"))
    assert not faults
    assert list(read) == list(documents)
    assert list(map(with_members, read.values())) == list(map(with_members, documents.values()))
