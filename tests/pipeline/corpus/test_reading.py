import subprocess
import sys

import pytest

from pipeline.corpus.document import Document, Mention
from pipeline.corpus.ontology import type_key
from pipeline.corpus.reading import corpus_files, input_files, read_corpus, read_input
from pipeline.corpus.rich_ere import format_rich_ere
from pipeline.errors import FileError

TEXT = "Police raided a farm.\r\nTwo fled."
STRAYS = dict.fromkeys(
    [".DS_Store", "README", "source/ReadMe.txt", "LICENSE", "source/a.txt~", "__MACOSX/a.txt", "ere/._a.rich_ere.xml"],
    b"\0\xff",
)


def ere(*spans):
    mentions = tuple(Mention(f"em-{number}", (span,), "", "Conflict_Attack") for number, span in enumerate(spans))
    return format_rich_ere(Document("another-id", TEXT, mentions=mentions))


@pytest.fixture
def folder(tmp_path):
    def folder(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return folder


def test_a_corpus_is_paired_by_file_name(folder, caplog):
    files = {
        "source/nw/AFP_1.0002.XML": TEXT,
        "ere/AFP_1.0002.RICH_ERE.xml": ere((27, 31)),
        "source/a.cmp.txt": '<post id="p1">\nHi\n</post>',
        "ere/a.rich_ere.xml": ere(),
        "b.txt": "",
        "b.rich_ere.xml": ere(),
    }
    corpus = folder(files | STRAYS | {"gold.tbf": "", "docs/notes.txt": ""})
    news, forum, empty = read_corpus(corpus, language="es")
    assert (news.id, news.text, news.language, news.unannotated) == ("AFP_1.0002", TEXT, "es", ())
    assert [mention.text for mention in news.mentions] == ["fled"]
    assert (forum.id, forum.genre, forum.mentions) == ("a", "forum", ())
    assert empty == Document("b", "", "es")
    assert corpus_files(corpus) == [corpus / name for name in files]
    assert not caplog.text


def test_a_source_without_annotation_is_named(folder, caplog):
    corpus = folder({"source/a.txt": TEXT, "source/b.txt": TEXT, "ere/a.rich_ere.xml": ere()})
    assert len(read_corpus(corpus)) == 1
    assert corpus / "source/b.txt" not in corpus_files(corpus)
    assert "b.txt" in caplog.text


def test_a_source_annotated_in_parts(folder):
    corpus = folder({"a.txt": TEXT, "a_7-20.rich_ere.xml": ere((7, 13)), "a_23-30.rich_ere.xml": ere((27, 31))})
    (document,) = read_corpus(corpus)
    first, second = document.mentions
    assert first.id != second.id
    assert first.hopper != second.hopper
    assert document.unannotated == ((0, 7), (21, 23), (31, 32))


@pytest.mark.parametrize("read", [corpus_files, read_corpus])
@pytest.mark.parametrize(
    ("files", "message"),
    [
        (STRAYS, "is empty"),
        ({"a.txt": TEXT}, "has no annotations"),
        ({"a.rich_ere.xml": ere()}, "a.rich_ere.xml: has no source"),
        ({"a.txt": "", "a.xml": "", "a.rich_ere.xml": ere()}, 'same document id, "a"'),
        ({"a.txt": "", "x/a.rich_ere.xml": ere(), "y/a.rich_ere.xml": ere()}, 'same document id, "a"'),
    ],
)
def test_a_faulty_corpus_is_refused(folder, read, files, message):
    with pytest.raises(FileError, match=message):
        read(folder(files))


@pytest.mark.parametrize("read", [corpus_files, read_corpus, input_files, read_input])
def test_a_missing_folder_is_refused(tmp_path, read):
    with pytest.raises(FileError, match=r"nowhere: .* Check the path"):
        read(tmp_path / "nowhere")


def test_deep_folders_are_refused(folder):
    with pytest.raises(FileError, match="over 64 folders deep"):
        input_files(folder({"x/" * 70 + "a.txt": ""}))


def test_json_lines_are_input_beside_text(folder):
    path = folder({"a.txt": TEXT, "more.JSONL": '{"id": "b", "text": "Hi"}\n'})
    assert list(read_input(path)) == [Document("a", TEXT), Document("b", "Hi")]
    with pytest.raises(FileError, match='same document id, "b"'):
        list(read_input(folder({"b.txt": ""})))


def test_input_is_sorted_by_id_and_other_files_are_named(folder, caplog):
    path = folder({"b.TXT": "\ufeff" + TEXT, "x/AFP_1.0002": "", "c.mpdf.xml": "<doc>\n<post>", "d.pdf": ""} | STRAYS)
    (path / "x/loop").symlink_to(path)
    assert list(read_input(path)) == [
        Document("AFP_1.0002", ""),
        Document("b", TEXT),
        Document("c", "<doc>\n<post>", genre="forum"),
    ]
    assert [file.name for file in input_files(path)] == ["AFP_1.0002", "b.TXT", "c.mpdf.xml"]
    assert caplog.messages == [f"Skipped 1 file not named as text or LDC sources: {path / 'd.pdf'}"]


def test_one_file_is_read_whatever_its_suffix(folder):
    path = folder({"story.news": "Año".encode("cp1252")}) / "story.news"
    assert list(read_input(path, encoding="cp1252")) == [Document("story.news", "Año")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (STRAYS, "is empty"),
        ({"a.pdf": ""}, "has no text, only .*a.pdf"),
        ({"a.txt": "", "x/a.txt": ""}, "same document id"),
        ({"a.txt": b"ok\n\xff"}, "a.txt, line 2: .*--encoding"),
        ({"a.txt": "Raid".encode("utf-16-le")}, "a.txt, line 1: .*--encoding"),
        ({"a.xml": "<rss/>"}, "not an LDC source"),
    ],
)
def test_faulty_input_is_refused(folder, files, message):
    with pytest.raises(FileError, match=message):
        list(read_input(folder(files)))


def test_listing_files_does_not_import_lxml():
    program = "import sys, pipeline.corpus.reading, pipeline.corpus.sample; sys.exit('lxml' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize(
    "split", ["casie/train", "cec/train", "ecbplus/train", "meantime-en/train", "meantime-es/train", "m2e2/dev"]
)
def test_real_corpora_agree_with_their_gold(shared, split):
    path = shared / "corpora/events" / split
    nuggets, hoppers = {}, []
    for line in (path / "gold.tbf").read_text(encoding="utf-8").split("\n"):
        match line.split("\t"):
            case [_, document, name, span, _, kind, realis]:
                nuggets[name] = (document, span, type_key(kind), realis)
            case ["@Coreference", _, names]:
                hoppers.append(sorted(nuggets.pop(name) for name in names.split(",")))
            case ["#EndOfDocument"]:
                hoppers += [[nuggets.pop(name)] for name in list(nuggets)]

    found = {}
    for document in read_corpus(path):
        for mention in document.mentions:
            span = "{},{}".format(*mention.spans[0])
            nugget = (document.id, span, type_key(mention.type), mention.realis or "NOT_ANNOTATED")
            found.setdefault((document.id, mention.hopper), []).append(nugget)
    assert sorted(map(sorted, found.values())) == sorted(hoppers)
