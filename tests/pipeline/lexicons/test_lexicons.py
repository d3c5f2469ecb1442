import bz2
import gzip
import json
import os

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from features import Tokens
from features.vectors import CONCEPT, concept_cosine, cosine, matrix
from pipeline.annotation import clusters, concepts, vectors
from pipeline.errors import SluiceError
from pipeline.lexicons import choice
from pipeline.lexicons import concepts as indexing
from pipeline.lexicons.choice import SETTINGS, SHIPPED_PATHS, chosen, identity
from pipeline.lexicons.concepts import build_index
from pipeline.lexicons.paths import read_paths
from pipeline.lexicons.texts import titled_texts
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import LABEL, read_table, write_table
from pipeline.runtime.stage import Stage

LAYERS = {"clusters": clusters, "vectors": vectors, "concepts": concepts}
GLOVE = b"raid 3 4 0\nParis 0 -1e-1 0\nraid 1 1 1\nship 0 0 0\n"
BINARY = b"2 3\nraid " + np.float32([3, 4, 0]).tobytes() + b"\nParis " + np.float32([0, -0.1, 0]).tobytes()
TEXTS = {"War": "Soldiers raided the town, a raid by soldiers.", "Trade": "Ships bring goods to town.", "Void": ""}


def dump(texts):
    pages = [f"<title>{title}</title><ns>0</ns><revision><text>{text}</text></revision>" for title, text in texts]
    pages.append(f"<title>Talk:War</title><ns>1</ns><revision><text>{'chat ' * 200}</text></revision>")
    body = "".join(f"<page>{page}</page>\n" for page in pages)
    return f'<mediawiki xmlns="urn:export">{body}</mediawiki>'.encode()


@pytest.fixture(autouse=True)
def _defaults(monkeypatch):
    for setting in SETTINGS.values():
        monkeypatch.delenv(setting, raising=False)


@pytest.fixture
def use(tmp_path, monkeypatch):
    """Name a file as a lexicon, with a resource folder that is the test's own."""

    def use(name, file, content=None):
        monkeypatch.setenv("SLUICE_RESOURCES", str(tmp_path / "resources"))
        monkeypatch.setenv(SETTINGS[name], str(path := tmp_path / file))
        if content is not None:
            path.write_bytes(content)
        return path

    return use


@pytest.fixture
def annotate(tmp_path):
    """Run a layer on tokens written word/lemma/tag, and read its shard back."""

    def annotate(name, text):
        rows = [dict(zip(("word", "lemma", "tag"), token.split("/"), strict=True)) for token in text.split()]
        schema = pa.schema(dict.fromkeys(("word", "lemma", "tag"), LABEL))
        write_table(tmp_path / "syntax.parquet", pa.Table.from_pylist(rows, schema))
        cache, data = Cache(tmp_path / "cache"), chosen(name)
        if isinstance(data, Stage):
            cache.build_all(data)
        table = LAYERS[name].annotate(syntax=tmp_path / "syntax.parquet", **{name: cache.path(data)})
        assert (table.schema, len(table)) == (LAYERS[name].SCHEMA, len(rows))
        write_table(tmp_path / "layer.parquet", table)
        return Tokens.of(read_table(tmp_path / "layer.parquet"))

    return annotate


@pytest.mark.parametrize("name", LAYERS)
@pytest.mark.parametrize("text", ["", "zzqx/zzqx/NN"])
def test_a_shard_may_have_no_known_word(name, text, annotate):
    tokens = annotate(name, text)
    assert not any(getattr(tokens, LAYERS[name].SCHEMA.names[-1]).to_list())


@pytest.mark.parametrize(("name", "similarity"), [("vectors", cosine), ("concepts", concept_cosine)])
def test_the_defaults_know_related_words(name, similarity, annotate):
    tokens = annotate(name, "buy/buy/VB purchase/purchase/VB sleep/sleep/VB")
    column = getattr(tokens, LAYERS[name].SCHEMA.names[-1])
    same, related, unrelated = similarity(column.take([0, 0, 0]), column)
    assert same == pytest.approx(1) and related > 2 * unrelated


def test_the_shipped_paths_are_small_and_deep():
    paths = read_paths(SHIPPED_PATHS)
    assert SHIPPED_PATHS.stat().st_size < 1e6
    assert len({path[:13] for path in paths.values()}) > 3 * len({path[:8] for path in paths.values()})
    assert paths["monday"] == paths["friday"] != paths["attack"]


def test_a_cluster_is_the_lemmas_or_else_the_words(use, annotate):
    use("clusters", "paths", b"00\traid\t9\r\n01\traided\t3\r\n\r\n10\tParis\r\n11\tships\t1\r\n")
    tokens = annotate("clusters", "raided/raid/VBD Paris/paris/NNP Ships/ship/NNS x/x/NN")
    assert tokens.cluster.to_list() == ["00", "10", "11", ""]


@pytest.mark.parametrize(
    ("file", "content"),
    [("glove", GLOVE), ("a.vec", b"4 3\n" + GLOVE), ("a.bin", BINARY), ("a.bin.gz", gzip.compress(BINARY, mtime=0))],
)
def test_every_vector_format_loads(file, content, use, annotate):
    use("vectors", file, content)
    tokens = annotate("vectors", "Raid/x/NN raided/raid/VBD Paris/paris/NNP ship/ship/NN x/x/NN")
    expected = [[0.6, 0.8, 0], [0.6, 0.8, 0], [0, -1, 0], [0, 0, 0], [0, 0, 0]]
    assert matrix(tokens.vector) == pytest.approx(np.array(expected), abs=0.005)


def test_a_shard_stores_each_vector_once(use, annotate, tmp_path):
    values = np.random.default_rng(0).random((3000, 500), np.float32)
    use("vectors", "a.bin", b"3000 500\n" + b"".join(b"w%d %b" % (n, row.tobytes()) for n, row in enumerate(values)))
    annotate("vectors", " ".join(f"w{number}/x/NN" for number in range(3000) for _ in range(5)))
    assert pq.read_metadata(tmp_path / "layer.parquet").row_group(0).total_byte_size < 1.1 * values.size


@pytest.mark.parametrize(
    ("name", "file", "content", "problem"),
    [
        ("clusters", "a", GLOVE, "not a Brown paths file"),
        ("clusters", "a", BINARY, "not a Brown paths file"),
        ("clusters", "a", b"", "not a Brown paths file"),
        ("clusters", "a", b"0\tx\t1\n2\ty\t1\n", "line 2: is not a Brown paths file"),
        ("clusters", "a", None, "cannot be read"),
        ("clusters", "a.gz", b"0\tx\t1\n", "not a .gz file"),
        ("vectors", "a", b"0\tx\t1\n", "not a file of word vectors"),
        ("vectors", "a", b"2 3\nThese are only some words.", "not a file of word vectors"),
        ("vectors", "a", BINARY[:-3], "cut short"),
        ("vectors", "a", b"9 3\n" + GLOVE, "cut short"),
        ("vectors", "a", GLOVE + b"x 1 2\n", "another size"),
        ("vectors", "a", GLOVE + b"x 1 2 nan\n", '"x" has a value that is not a finite number'),
        ("concepts", "a", GLOVE, "not an index of concepts"),
    ],
)
def test_a_wrong_file_is_refused_by_name(name, file, content, problem, use, annotate):
    path = use(name, file, content)
    with pytest.raises(SluiceError, match=problem) as refusal:
        annotate(name, "")
    assert str(refusal.value).startswith(str(path))


def test_identity_is_content_and_a_large_file_is_read_once(use, monkeypatch):
    assert identity("vectors") == "google-news-sample-1"
    reads, file_digest = [], choice.file_digest
    monkeypatch.setattr(choice, "file_digest", lambda path: reads.append(path.name) or file_digest(path))
    monkeypatch.setattr(choice, "REMEMBERED_FROM", 0)
    use("vectors", "a", GLOVE)
    first = identity("vectors"), chosen("vectors").digest
    path = use("vectors", "b", GLOVE)
    assert (identity("vectors"), chosen("vectors").digest) == first
    assert reads == ["a", "b"]
    path.write_bytes(GLOVE.replace(b"3", b"5"))
    os.utime(path, (1, 1))
    assert identity("vectors") != first[0] and chosen("vectors").digest != first[1]


def test_content_words_get_concepts_by_their_stems(use, annotate):
    build_index(TEXTS.items(), use("concepts", "index"))
    tokens = annotate("concepts", "raids/raid/NNS town/town/NN town/town/IN Ships/ship/NNS")
    assert tokens.concepts.to_list() == ["War", "Trade", "War", "Trade"]
    assert tokens.concepts.owner.tolist() == [0, 1, 1, 3]
    town = np.frombuffer(tokens.concept_vector.to_list()[1].encode("latin-1"), CONCEPT)
    rare, common = np.log(3), np.log(3 / 2)
    war, trade = np.sqrt(2 * ((1 + np.log(2)) * rare) ** 2 + common**2), np.sqrt(3 * rare**2 + common**2)
    assert town.tolist() == [(0, round(127 * trade / war)), (1, 127)]


def test_batches_do_not_change_an_index(tmp_path, monkeypatch, contents):
    random = np.random.default_rng(0)
    texts = [(str(n), " ".join(random.choice([a + b for a in "klmn" for b in "aou"], 6))) for n in range(80)]
    monkeypatch.setattr(indexing, "STRONGEST", 7)
    build_index(texts, tmp_path / "whole")
    monkeypatch.setattr(indexing, "BATCH", 20)
    build_index(texts, tmp_path / "batches")
    assert contents(tmp_path / "whole") == contents(tmp_path / "batches")


def test_titled_texts_come_from_folders_json_lines_and_dumps(tmp_path):
    (tmp_path / "texts").mkdir()
    for title, text in TEXTS.items():
        (tmp_path / "texts" / f"{title}.txt").write_text(text)
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"title": a, "text": b}) for a, b in TEXTS.items()))
    assert dict(titled_texts(tmp_path / "texts")) == dict(titled_texts(tmp_path / "a.jsonl")) == TEXTS
    (tmp_path / "a.bz2").write_bytes(bz2.compress(dump([("War", "{{box}}" + "[[Raid|raids]] " * 99), ("Stub", "x")])))
    ((title, text),) = titled_texts(tmp_path / "a.bz2")
    assert (title, set(text.split())) == ("War", {"raids"})


@pytest.mark.parametrize(
    ("file", "content", "problem"),
    [
        ("a.xml", dump([("War", "raid " * 200)])[:-12], "cut short"),
        ("a.xml.bz2", bz2.compress(dump([]))[:-9], "cut short"),
        ("a.xml", b"<html></html>", "not a Wikipedia XML dump"),
        ("a.jsonl", b'{"text": "x"}', 'line 1: there is no "title"'),
    ],
    ids=["xml", "bz2", "html", "jsonl"],
)
def test_a_wrong_source_leaves_no_index(file, content, problem, tmp_path):
    (tmp_path / file).write_bytes(content)
    with pytest.raises(SluiceError, match=f"{file}.*{problem}"):
        build_index(titled_texts(tmp_path / file), tmp_path / "index")
    assert list(tmp_path.iterdir()) == [tmp_path / file]


def test_an_index_replaces_only_an_index(tmp_path):
    build_index(TEXTS.items(), tmp_path / "index")
    assert build_index(list(TEXTS.items())[:2], tmp_path / "index")["concepts"] == 2
    with pytest.raises(SluiceError, match="at least two texts"):
        build_index([], tmp_path / "index")
    with pytest.raises(SluiceError, match="something other than an index"):
        build_index(TEXTS.items(), tmp_path)
    assert json.loads((tmp_path / "index" / "concepts.json").read_text())["concepts"] == 2


def test_real_dumps(shared):
    samples = shared / "corpora" / "kb" / "dump-samples"
    assert next(titled_texts(samples / "enwiki-pages-articles.xml.bz2"))[0] == "Anarchism"
    with pytest.raises(SluiceError, match="wikidata-items"):
        next(titled_texts(samples / "wikidata-items.json.bz2"))
