import json

import pytest

from pipeline.corpus import jsonl
from pipeline.corpus.document import Document, Mention
from pipeline.corpus.findings import FileErrors
from pipeline.errors import FileError

QUIT = {"spans": [[5, 9]], "text": "quit", "type": "personnel endposition"}


def line(*mentions, **fields):
    return json.dumps({"id": "a", "text": "They quit.", "mentions": mentions} | fields)


@pytest.fixture
def read(tmp_path):
    def read(*lines, labelled=True, saved_as="utf-8", line_end="\r\n", **options):
        (tmp_path / "in.jsonl").write_bytes(line_end.join(lines).encode(saved_as))
        return jsonl.read_jsonl(tmp_path / "in.jsonl", labelled=labelled, **options)

    return read


@pytest.mark.parametrize(("saved_as", "encoding"), [("utf-8-sig", "utf-8"), ("utf-16", "utf-16")])
def test_unlabelled_lines(read, saved_as, encoding):
    lines = '{"id": 7, "text": "Él\u2028sí", "url": []}', "", line(QUIT)
    documents = read(*lines, labelled=False, saved_as=saved_as, encoding=encoding, language="es")
    assert list(documents) == [Document("7", "Él\u2028sí", "es"), Document("a", "They quit.", "es")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_line_end(read, line_end):
    assert [document.id for document in read(line(), line(id="b"), line_end=line_end)] == ["a", "b"]


def test_documents_come_before_later_lines_are_read(read):
    assert next(read(line(), "broken")).id == "a"


def test_a_typed_mention_needs_only_spans_text_and_type(read):
    (document,) = read(line(QUIT | {"hopper": 1}))
    assert document.mentions == (Mention("mention-1", ((5, 9),), "quit", "Personnel_End-Position", hopper="1"),)


def test_a_repair_names_its_line(read, caplog):
    (document,) = read("", line(QUIT, text=" They quit."))
    assert document.mentions[0].spans == ((6, 10),)
    assert 'line 2: in "a", repaired' in caplog.text


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ('{"id": "a", "text": ', "not valid JSON"),
        ("[1]", "not a JSON object"),
        ('{"id": "a", "body": ""}', 'no "text" beside id, body'),
        ('{"text": ""}', 'no "id"'),
        ('{"id": "a", "text": ""}', 'no "mentions"'),
        (line(id=" "), '"id" is empty'),
        (line(id="first"), "already used on line 1"),
        (line(text=3), "Make it a string"),
        (line(text="\ud83d"), "surrogate"),
        (line(QUIT | {"text": "left"}), '"left" is not at offset 5'),
        (line(QUIT | {"spans": [5, 9]}), "not a span"),
        (line(QUIT | {"spans": []}), 'no "spans"'),
        (line(QUIT | {"type": " "}), 'empty "type"'),
        (line(QUIT | {"realis": "real"}), "no realis"),
        (line(QUIT | {"id": "m"}, QUIT | {"id": "m"}), "2 mentions have the id"),
        (line(QUIT | {"arguments": [{"role": "person", "target": "x"}]}), 'names "x"'),
        (line(fillers=[{"id": "f", "span": [9, 99], "text": "x", "type": "time"}]), "not within"),
        pytest.param('{"x":' + "[" * 100 + "]" * 100 + "}", "nested", id="deep"),
        pytest.param("[" * 100_000, "nested", id="deeper than the parser goes"),
        pytest.param('{"id":' + "1" * 5000 + "}", "digits", id="long number"),
    ],
)
def test_faults_name_their_line(read, bad, message):
    with pytest.raises(FileError, match=rf"in\.jsonl, line 2: .*{message}"):
        list(read(line(id="first"), bad))


def test_one_pass_finds_the_faults_of_every_line(read):
    with pytest.raises(FileErrors) as error:
        list(read("{", line(), "}"))
    assert [fault.line for fault in error.value.faults] == [1, 3]


def test_another_encoding_is_refused_by_line(read):
    lines = [line(id=number) for number in range(400)]
    with pytest.raises(FileError, match=r"line 401: .*--encoding"):
        list(read(*lines, '{"id": "é"}', saved_as="cp1252"))


def test_long_lines_and_empty_files_are_refused(read, monkeypatch):
    monkeypatch.setattr("pipeline.corpus.text_lines.MAX_LINE_CHARACTERS", 20)
    with pytest.raises(FileError, match="line 1: has over 20"):
        list(read(line()))
    with pytest.raises(FileError, match="is empty"):
        list(read(""))
