import bz2
import gzip
import json
import random

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.entities.kb import building, merging, wikipedia
from pipeline.entities.kb.building import build_kb
from pipeline.entities.kb.embeddings import Space
from pipeline.entities.kb.entry_types import type_of
from pipeline.entities.kb.index import KnowledgeBase, kb_input
from pipeline.entities.kb.layer import wikify
from pipeline.entities.kb.spelling import key_of, words_of
from pipeline.errors import SluiceError

TITLES = "en\tes\tzh\tpivots\nGermany\tAlemania\t德國\t70\nNew York City\tNueva York\t\t60\nNew York (film)\t\t\t2\n"


def dump(language, pages):
    def page(title, text):
        redirect = f'<redirect title="{text[1:]}" />' if text.startswith(">") else ""
        space, revision = 14 * title.startswith("Category:"), f"<revision><text>{text}</text></revision>"
        return f"<page><title>{title}</title><ns>{space}</ns>{redirect}{revision}</page>\n"

    return f'<mediawiki xmlns="x" xml:lang="{language}">\n{"".join(map(page, pages, pages.values()))}</mediawiki>\n'


def claim(value):
    return [{"mainsnak": {"datavalue": {"value": value}}}, {"mainsnak": {"snaktype": "novalue"}}]


ENGLISH = dump(
    "en",
    {
        "Germany": "{{Box|capital=[[Berlin]]}} [[berlin|The capital]] and [[File:Map.png|a map of [[Berlin]]]].",
        "Berlin": "In [[FRG|the Republic]], [[Germany#Name|the Republic]] of [[Germany]]s &lt;!--[[Germany|no]]--&gt;",
        "FRG": ">Germany",
        "Berlin (disambiguation)": "{{disambiguation}}",
        "Category:Cities": "[[Berlin|no]]",
    },
)
ITEM = {
    "id": "Q64",
    "aliases": {"zh-hant": [{"language": "zh-hant", "value": "柏林邦"}]},
    "sitelinks": {"enwiki": {"title": "Berlin"}, "eswiki": {"title": "Berlín"}, "dewiki": {"title": "Berlin"}},
    "claims": {"P31": claim({"id": "Q515"}), "P646": claim("/m/0156q")},
}
WIKIDATA = f'[\n{json.dumps(ITEM)},\n{{"id": "Q9", "sitelinks": []}}\n]\n'


@pytest.fixture
def build(tmp_path):
    def build(files, **options):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        build_kb([tmp_path / name for name in files], tmp_path / "kb", **{"vectors": False} | options)
        return KnowledgeBase.open(tmp_path / "kb")

    return build


def senses(kb, language, name):
    return [(sense.entry.titles.get("en"), sense.count) for sense in kb.senses(language, key_of(name))]


@pytest.mark.parametrize(("suffix", "pack"), [("", bytes), (".gz", gzip.compress), (".bz2", bz2.compress)])
def test_dumps_give_anchors_redirects_links_classes_and_ids(build, suffix, pack):
    files = {"a.xml": ENGLISH, "b.json": WIKIDATA, "c.xml": dump("zh", {"漢堡": "[[德国|聯邦]]"}), "d.tsv": TITLES}
    kb = build({name + suffix: pack(text.encode()) for name, text in files.items()}, links="freebase")
    assert senses(kb, "en", "the republic") == [("Germany", 2)]
    assert senses(kb, "en", "Berlin") == [("Berlin", 3)]
    assert senses(kb, "en", "F.R.G.") == senses(kb, "en", "Germanys") == senses(kb, "zh", "联邦") == [("Germany", 1)]
    assert senses(kb, "zh", "柏林邦") == senses(kb, "es", "BERLIN") == [("Berlin", 1)]
    assert (senses(kb, "zh", "汉堡"), senses(kb, "en", "no")) == ([(None, 1)], [])
    berlin = kb.find("Q64")
    assert (berlin.type, berlin.languages, berlin.link("wikidata"), berlin.link(kb.links)) == (
        "GPE",
        2,
        "Q64",
        "m.0156q",
    )
    assert kb.find("m.0156q") == berlin
    assert kb.find("New_York_City").link(kb.links) == "New_York_City"


def test_lists_by_id_are_matched_to_titles_by_name(build):
    lists = {"en.tsv": "Q60\tNew York City\tNYC\nQ7\tNowhere\n", "is.tsv": "Q60\tQ1549591,big city\n"}
    kb = build({"titles.tsv": TITLES} | lists)
    assert senses(kb, "en", "NYC") == [("New York City", 1)]
    assert kb.find("Q60").classes == ("big city",)
    assert json.loads((kb.folder / "kb.json").read_text())["passed over"] == {"names of unknown entries": 1}


@pytest.mark.parametrize("separator", ["\t", ",", ";", '"\t"'])
def test_a_table_as_a_spreadsheet_saves_it(build, separator):
    rows = ["\ufeffMy aliases", "", "Count|Alias|Language|Title", "|||", "7|NY|EN|New_York_City "]
    rows = [f'"{row}"' if '"' in separator and "|" in row else row for row in rows]
    kb = build({"titles.tsv": TITLES, "aliases.csv": "\r\n".join(rows).replace("|", separator)})
    assert senses(kb, "en", "NY") == [("New York City", 7)]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", ENGLISH[:-30], "line 6: is cut short"),
        ("a.xml.bz2", bz2.compress(ENGLISH.encode())[:-20], "is cut short"),
        ("a.xml", ENGLISH.replace("</ns>", "</n>", 1), "line 2: is damaged"),
        ("frwiki.xml", ENGLISH, 'the Wikipedia "fr"'),
        ("a.json", WIKIDATA[:60], "cut short"),
        ("a.json", WIKIDATA[:-2], "cut short"),
        ("a.json", WIKIDATA.replace('"id": "Q9"', '"id" "Q9"'), "line 3: is cut short or damaged"),
        ("a.tsv", "title\talias\nGermany\tFRG\n", 'line 1: has no column "language"'),
        ("a.tsv", "es\tzh\nAlemania\t德国\n", 'has no column "en"'),
        ("a.tsv", "en\tfr\nGermany\tAllemagne\n", 'column "fr" too many'),
        ("a.tsv", "Germany\tAlemania\n", "no header"),
        ("a.tsv", "en\tpivots\nGermany\tmany\n", 'line 2: the pivots "many"'),
        ("a.tsv", "title\tclass\nGermany\n", 'line 2: this row has nothing in the column "class"'),
        ("a.tsv", "title\tclass\nGermany\tcountry\n", "hold no title"),
        ("names.tsv", "Q1\tUniverse\n", "not their language"),
        ("a.tsv", "", "is empty"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_sources_are_named_and_leave_nothing(build, tmp_path, name, content, message):
    with pytest.raises(SluiceError, match=message):
        build({name: content})
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_an_unfinished_build_never_opens_and_spares_the_last_one(build, tmp_path, monkeypatch):
    before = kb_input(build({"titles.tsv": TITLES}).folder).digest

    def killed(database):
        assert [path.parent.name for path in tmp_path.rglob("kb.json")] == ["kb"]
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(merging, "merge", killed)
        build({"a.xml": ENGLISH})
    assert kb_input(tmp_path / "kb").digest == before
    (tmp_path / ".kb.partial" / "built").mkdir(parents=True)
    assert kb_input(build({"a.xml": ENGLISH}).folder).digest != before
    assert not (tmp_path / ".kb.partial").exists()


def test_other_folders_formats_and_cut_copies_are_refused(build, tmp_path):
    folder = build({"titles.tsv": TITLES}).folder
    with pytest.raises(SluiceError, match="something other than a knowledge base"):
        build_kb([tmp_path / "titles.tsv"], tmp_path)
    with pytest.raises(SluiceError, match="no Freebase ids"):
        build({"titles.tsv": TITLES}, links="freebase")
    (folder / "index.sqlite").write_bytes(b"SQLite")
    with pytest.raises(SluiceError, match="cut short"):
        KnowledgeBase.open(folder)
    (folder / "kb.json").write_text('{"format": 2}')
    with pytest.raises(SluiceError, match="has format 2"):
        KnowledgeBase.open(folder)


def test_workers_and_batches_change_nothing(build, monkeypatch):
    def tables(kb):
        return kb.query("SELECT * FROM entries"), kb.query("SELECT * FROM names")

    whole = tables(build({"a.xml": ENGLISH}))
    monkeypatch.setattr(wikipedia, "BATCH_BYTES", 50)
    monkeypatch.setattr(building, "PARALLEL_FROM", 2)
    assert tables(build({"a.xml": ENGLISH}, workers=2)) == whole


def test_embeddings_of_two_languages_meet(build):
    draw, numbers = random.Random(0), range(30)
    titles = "en\tes\n" + "".join(f"Town{n}\tVilla{n}\n" for n in numbers)
    texts = "language\ttext\n"
    for language, title in ("en", "[[Town{}]]"), ("es", "villa{}"):
        for n in draw.choices(numbers, k=1500):
            around = [f"{language}{n % 3}x{draw.randrange(40)}" for _ in range(8)]
            texts += f"{language}\t{' '.join([*around[:4], title.format(n), *around[4:]])}\n"
    kb = build({"titles.tsv": titles, "texts.tsv": texts}, vectors=True)
    space = Space(kb, "es")
    context = space.weighted([f"es1x{n}" for n in range(9)]).sum(axis=0)
    assert max(numbers, key=lambda n: space.title(kb.find(f"Town{n}").id, "en") @ context) % 3 == 1
    assert json.loads((kb.folder / "kb.json").read_text())["embeddings"]["es"]["held out"] == 6


def test_the_layer_marks_the_longest_name_within_a_sentence(build):
    kb = build({"titles.tsv": TITLES, "classes.tsv": "title\tclass\nNew York City\tbig city\n"})

    def columns(words, starts, language):
        table = pa.table({"word": pa.array(words, pa.string()), "starts_sentence": pa.array(starts, pa.bool_())})
        return wikify(table, kb, language).to_pydict()

    found = columns(["New", "York", "City", ",", "New", "York", "City"], [True, *[False] * 5, True], "en")
    assert found["gazetteer"] == ["B3", "I3", "L3", "", "B2", "L2", ""]
    assert found["wiki_type"][:6] == ["B-GPE", "I-GPE", "L-GPE", "", "B-OTHER", "L-OTHER"]
    assert columns(list("在德国"), [True, False, False], "zh")["gazetteer"] == ["", "B2", "L2"]
    assert columns([], [], "en")["gazetteer"] == []


@pytest.mark.parametrize(
    ("title", "classes", "expected"),
    [
        ("Lisbon", ["capital", "city of Portugal"], "GPE"),
        ("Lisbon", ["ORG"], "ORG"),
        ("Paris, Texas", [], "GPE"),
        ("Ana Gil (singer)", [], "PER"),
        ("University of Lisbon", [], "ORG"),
        ("Battle of Lisbon", [], "OTHER"),
        ("Ana Gil", [], ""),
    ],
)
def test_types(title, classes, expected):
    assert type_of(title, classes) == expected


@given(st.text("aÉß. 國国Ａ1·"), st.integers(0, 9))
def test_a_key_is_the_same_however_its_name_is_split(name, cut):
    assert key_of(name) == key_of(name[:cut]) + key_of(name[cut:]) == "".join(words_of(name)) == key_of(key_of(name))


def test_the_command(run, tmp_path):
    (tmp_path / "titles.tsv").write_text(TITLES, encoding="utf-8")
    result = run("sluice", "entities", "kb", "titles.tsv", "--out", "kb", cwd=tmp_path)
    assert result.stdout.split()[:2] == ["3", "entries"], result.stderr
    assert KnowledgeBase.open(tmp_path / "kb").find("Germany").titles["es"] == "Alemania"


def test_cells_that_a_spreadsheet_quoted_between_tabs(build):
    kb = build({"t.tsv": 'en\tes\n"Paris, Texas"\t\n"The ""Best"" Show"\t\n"Heroes"\t\n"A" Is for Alibi\n'})
    for title in ("Paris, Texas", 'The "Best" Show', '"Heroes"', '"A" Is for Alibi'):
        assert kb.find(title).titles["en"] == title
    with pytest.raises(SluiceError, match="line 2: this row ends inside a quoted cell"):
        build({"t.tsv": 'en\tes\n"New\nYork"\tNueva York\n'})
