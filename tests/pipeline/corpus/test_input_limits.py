"""Small files that would crash a reader, or take much time or memory."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from pipeline.corpus.findings import MAX_FAULTS
from pipeline.corpus.parquet_corpus import read_parquet
from pipeline.corpus.sources import read_input
from pipeline.errors import FileError

ROWS = {"id": ["a", "b"], "text": ["Calm.", "Calm."], "mentions": [[], []]}


@pytest.fixture
def parquet(tmp_path):
    def parquet(columns, language="en"):
        pq.write_table(pa.table(columns), tmp_path / "corpus.parquet")
        return read_parquet(tmp_path / "corpus.parquet", language)

    return parquet


@pytest.mark.parametrize(
    "column", [pa.array([b"\xff", b""]).view(pa.string()), pa.array([2**31 - 1, 0], pa.int32()).cast(pa.date32())]
)
def test_a_parquet_value_that_python_cannot_hold(parquet, column):
    with pytest.raises(FileError, match="cannot be read as Parquet"):
        parquet(ROWS | {"other": column})


def test_a_parquet_corpus_has_a_language_and_limits(parquet, monkeypatch):
    assert [document.language for document in parquet(ROWS, "es")] == ["es", "es"]
    with pytest.raises(FileError) as raised:
        parquet({"id": pa.nulls(10**6, pa.string())})
    assert len(raised.value.faults) == MAX_FAULTS
    monkeypatch.setattr("pipeline.corpus.parquet_corpus.MAX_CHARACTERS", 9)
    with pytest.raises(FileError, match="over 9 characters"):
        parquet(ROWS)


@pytest.mark.parametrize(
    ("name", "content", "encoding", "problem"),
    [
        ("a.csv", "text" + "," * 20_000 + "\nx", "utf-8", "line 1: has over 16,384 columns"),
        ("a.csv", "text\nx\n" + "x" * 40_000, "utf-8", "line 3: has over 30,000 characters"),
        ("a.csv", "text\n+2AA-x", "utf-7", "line 2: is not utf-7 text"),
        ("a.txt", "+2AA-x", "utf-7", "is not utf-7 text"),
    ],
    ids=["columns", "line", "half a pair in a row", "half a pair"],
)
def test_text_past_a_limit(tmp_path, monkeypatch, name, content, encoding, problem):
    monkeypatch.setattr("pipeline.corpus.text_lines.MAX_LINE_CHARACTERS", 30_000)
    (tmp_path / name).write_text(content)
    with pytest.raises(FileError, match=problem):
        list(read_input(tmp_path / name, encoding=encoding))
