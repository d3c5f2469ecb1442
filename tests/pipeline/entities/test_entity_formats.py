import csv
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.corpus.document import Document, Entity, EntityMention
from pipeline.corpus.tables import documents_in
from pipeline.corpus.writing import write_documents
from pipeline.entities.corpora import SAMPLE_KB, entity_corpus, entity_input
from pipeline.entities.formats.notation import read_notation
from pipeline.entities.formats.reading import read_entities
from pipeline.entities.formats.tab import read_tab
from pipeline.entities.formats.writing import write_entities
from pipeline.entities.mention import KINDS, TYPES, Named
from pipeline.entities.tables import named_in, named_table
from pipeline.errors import FileError, SluiceError
from pipeline.runtime.cache import Cache
from pipeline.runtime.files import write_text
from pipeline.runtime.parquet import read_table

TEXT = "Ana\nGil vive en Lima."
TABLE = "LDC\tM1\tAna Gil\tSPA_DF_1:0-6\tNIL1\tPER\tNAM\t1.0\nLDC\tM2\tLima\tSPA_DF_1:16-19\tm.1\tGPE\tNAM\t1.0\n"
MENTIONS = [
    Named("SPA_DF_1", 0, 7, "Ana\nGil", "PER", "NAM", "NIL1"),
    Named("SPA_DF_1", 16, 20, "Lima", "GPE", "NAM", "m.1"),
]


def folder_of(folder, files):
    for name, text in files.items():
        write_text(folder / name, text)
    return folder


def tac(folder, table=TABLE, **more):
    return folder_of(folder, {"gold.tab": table, "source/SPA_DF_1.txt": TEXT} | more)


def built(stage, folder):
    (cache := Cache(folder)).build_all(stage)
    out = cache.path(stage)
    return documents_in(read_table(out / "documents")), named_in(read_table(out / "names"))


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n\t\t\r\n"),
        TABLE.replace("\n", "\r"),
        TABLE.replace("\n", "\tN\tN\tY\n"),
        TABLE.replace(":0-6", ": 0 – 6").replace("PER\tNAM", "per \tnam"),
        "Gold of 2016\n\nrun\tid\ttext\tspan\tlink\ttype\tkind\tconfidence\n" + TABLE,
        TABLE + TABLE.replace("1.0", "0.5").replace("GPE", "LOC"),
    ],
)
def test_a_table_as_people_save_it(tmp_path, table):
    assert read_entities(tac(tmp_path, table), language="es") == ([Document("SPA_DF_1", TEXT, "es", "forum")], MENTIONS)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\tGPE\tNAM\t1.0", "", "line 2: has 5 columns, where the TAC table has 8"),
        ("\t", ",", "line 1: has 1 column, .* separated by tabs"),
        ("16-19", "16-21", "line 2: the span SPA_DF_1:16-21 lies outside its document, which has 21 characters"),
        ("16-19", "19-16", "line 2: .* ends before it starts"),
        (":0-6", "", "line 1: column 4 has"),
        ("m.1", "", "line 2: column 5, the link, is empty"),
        ("GPE\tNAM", "NAM\tGPE", 'line 2: column 7 has "GPE"'),
        ("1.0", "nan", "line 1: column 8"),
        ("SPA_DF_1:16", "SPA_DF_2:16", 'line 2: the document "SPA_DF_2" has no source'),
        ("SPA_", "CMN_", "Read it with --language zh"),
    ],
)
def test_a_fault_is_named_by_file_and_line(tmp_path, old, new, message):
    with pytest.raises(FileError, match=rf"gold\.tab.*{message}"):
        read_entities(tac(tmp_path, TABLE.replace(old, new)), language="es")


def test_a_moved_source_is_refused_and_a_lone_misfit_is_reported(tmp_path, caplog):
    with pytest.raises(FileError, match=r"2 of 2 are out of place\. Was the source saved with other line ends"):
        read_entities(tac(tmp_path, **{"source/SPA_DF_1.txt": TEXT.replace("\n", "\r\n")}), language="es")
    assert read_entities(tac(tmp_path, TABLE.replace("Lima", "Quito")), language="es")[1] == MENTIONS
    assert 'line 2: "Quito" is not at' in caplog.text


def test_a_release_is_read_by_language_and_without_its_quotes(tmp_path):
    files = {
        "data/mentions.tab": TABLE + "LDC\tM3\t北京\tCMN_NW_1:0-1\tm.2\tGPE\tNAM\t1.0\n",
        "data/spa/SPA_DF_1.xml": TEXT,
        "data/spa/SPA_DF_2.xml": "Nadie.",
        "data/cmn/CMN_NW_1.xml": "北京",
        "docs/quote_regions.tsv": "SPA_DF_1.xml\t8\t16\n",
    }
    documents, mentions = read_entities(folder_of(tmp_path, files), language="es")
    assert [(each.id, each.unannotated) for each in documents] == [("SPA_DF_1", ((8, 17),)), ("SPA_DF_2", ())]
    assert mentions == MENTIONS[:1]
    assert [each.text for each in read_entities(tmp_path, language="zh")[1]] == ["北京"]


def test_a_folder_of_two_tables_or_of_none_is_refused(tmp_path):
    tac(tmp_path / "train"), tac(tmp_path / "dev")
    with pytest.raises(FileError, match="has 2 tables"):
        read_entities(tmp_path, language="es")
    with pytest.raises(FileError, match="has no entity annotations"):
        read_entities(tmp_path / "dev" / "source")


def test_rich_ere_gives_names_and_nominal_heads(tmp_path):
    spans = [((0, 3), "NAM", None), ((5, 14), "NOM", (9, 14)), ((22, 25), "PRO", None)]
    ana = Entity("e1", "PER", tuple(EntityMention(kind, span, "", kind, head) for span, kind, head in spans))
    documents = [Document(name, "Ana, the judge, knows her.", entities=(ana,)) for name in "ab"]
    write_documents(documents, tmp_path / "corpus", to="rich-ere")
    _, mentions = read_entities(tmp_path / "corpus")
    assert [(each.text, each.kind) for each in mentions] == [("Ana", "NAM"), ("judge", "NOM")] * 2
    assert mentions[0].link == mentions[1].link != mentions[2].link
    assert all(each.in_nil_cluster for each in mentions)


@pytest.mark.parametrize(
    "tags", ["I-PER I-PER B-PER O I-LOC", "B-PER I-PER B-PER O B-LOC", "B-PER E-PER S-PER O S-LOCATION"]
)
@pytest.mark.parametrize(
    ("name", "row"), [("a.conll", "{1} {2}"), ("eng.train", "{1} NN I-NP {2}\r"), ("a.iob2", "{0}\t{1}\t{2}\t-\tx")]
)
def test_columns_in_every_scheme(tmp_path, tags, name, row):
    rows = map(row.format, range(1, 6), ["Ana", "Gil", "Eva", "#", "Lima"], tags.split())
    sentence = "# text = Ana O\n" + "\n".join(rows) + "\n\n"
    documents, mentions = read_entities(folder_of(tmp_path, {name: f"-DOCSTART- -X- O O\n\n{sentence}" * 2}))
    assert [each.text for each in documents] == ["Ana Gil Eva # Lima\n\n"] * 2
    assert [(each.text, each.type) for each in mentions] == [("Ana Gil", "PER"), ("Eva", "PER"), ("Lima", "LOC")] * 2
    assert len({each.link for each in mentions}) == 6


@pytest.mark.parametrize("position", ["", "0"])
def test_chinese_columns_by_character(tmp_path, position):
    sentence = f"北{position}\tB-GPE.NAM\n京{position}\tI-GPE.NAM\n的{position}\tO\n人{position}\tB-PER.NOM\n\n"
    documents, mentions = read_entities(folder_of(tmp_path, {"a.txt": sentence * 21}), language="zh")
    assert [each.text.count("北京的人\n") for each in documents] == [20, 1]
    assert [each[1:6] for each in mentions[:2]] == [(0, 2, "北京", "GPE", "NAM"), (3, 4, "人", "PER", "NOM")]


@pytest.mark.parametrize(("row", "message"), [("Lima", "has too few columns"), ("Lima X-LOC", '"X-LOC" is no tag')])
def test_a_fault_in_columns(tmp_path, row, message):
    with pytest.raises(FileError, match=f"a.conll, line 3: {message}"):
        read_entities(folder_of(tmp_path, {"a.conll": f"Ana B-PER\nen O\n{row}\n"}))


@given(st.lists(st.tuples(st.integers(0, 99), st.text(min_size=1), st.sampled_from(KINDS), st.floats(0, 1))))
def test_mentions_survive_both_tables(tmp_path_factory, rows):
    mentions = sorted(Named("a:b", at, at + len(text), text, "PER", kind, "Perú", p) for at, text, kind, p in rows)
    assert named_in(named_table(mentions)) == mentions
    write_entities(mentions, [], path := tmp_path_factory.getbasetemp() / "written.tab")
    for read, written in zip(read_tab(path), mentions, strict=True):
        assert read._replace(text=written.text, confidence=written.confidence) == written
        assert read.confidence == pytest.approx(written.confidence, abs=1e-4) and read.confidence > 0


def test_json_lines_and_the_page_keep_text_as_text(tmp_path):
    documents = [Document("SPA_DF_1", f"{TEXT}\u2028</script><b>"), Document("quiet", "")]
    for name in ("out.jsonl", "out.HTML"):
        write_entities(MENTIONS, documents, tmp_path / name)
    first, second = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert [Named(first["id"], **each) for each in first["entity_mentions"]] == MENTIONS
    assert (first["text"], second["entity_mentions"]) == (documents[0].text, [])
    page = (tmp_path / "out.HTML").read_text("utf-8")
    assert '"GPE/NAM","m.1"' in page and "</script><b>" not in page


def test_what_cannot_be_written_is_refused(tmp_path):
    with pytest.raises(FileError, match=r"End the name in \.tab or"):
        write_entities(MENTIONS, [], tmp_path / "out.tbf")
    with pytest.raises(SluiceError, match="white space"):
        write_entities([MENTIONS[0]._replace(doc_id="my story")], [], tmp_path / "out.tab")
    assert not list(tmp_path.iterdir())


def test_the_stages_of_a_corpus_and_of_given_mentions(tmp_path):
    corpus = tac(tmp_path / "corpus")
    stage = entity_corpus(corpus, label="train", language="es")
    assert built(stage, tmp_path / "cache")[1] == MENTIONS
    given = entity_input(corpus / "source", mentions=corpus / "gold.tab", language="es")
    assert built(given, tmp_path / "cache")[1] == [each._replace(link="") for each in MENTIONS]
    (corpus / "quote_regions.tsv").write_text("SPA_DF_1\t0\t1\n")
    assert entity_corpus(corpus, label="train", language="es").digest != stage.digest


@pytest.mark.parametrize("language", ["en", "es", "zh"])
def test_the_sample_has_every_kind_of_mention(tmp_path, language):
    documents, mentions = built(entity_corpus(None, label="train", language=language), tmp_path)
    texts = {each.id: each.text for each in documents}
    assert len(documents) >= 14 and {each.genre for each in documents} == {"newswire", "forum"}
    assert all(texts[each.doc_id][each.begin : each.end] == each.text for each in mentions)
    assert any(texts[each.doc_id][: each.begin].endswith('author="') for each in mentions)
    assert len({(each.type, each.kind) for each in mentions}) == len(TYPES) * len(KINDS)
    with (SAMPLE_KB / "titles.tsv").open(encoding="utf-8") as file:
        titles = {row["en"].replace(" ", "_") for row in csv.DictReader(file, delimiter="\t") if row[language]}
    assert {each.link for each in mentions if each.is_linked} <= titles
    names = {(each.doc_id, each.link) for each in mentions if each.kind == "NAM"}
    assert {(each.doc_id, each.link) for each in mentions} == names


def test_a_stray_brace_in_the_notation(tmp_path):
    with pytest.raises(FileError, match="line 2: this"):
        read_notation(folder_of(tmp_path, {"a.txt": "{Ana|PER}\n{Lima|CITY}"}) / "a.txt", "es")
