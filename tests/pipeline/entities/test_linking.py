import pyarrow as pa
import pytest

from features import Tokens
from pipeline.entities.kb.building import build_kb
from pipeline.entities.kb.index import KnowledgeBase
from pipeline.entities.linking.linker import Linker
from pipeline.entities.mention import Named

SOURCES = {
    "titles": """en|es|zh|pivots
Italy|Italia|義大利|70
Paris|París|巴黎|60
Paris, Texas|||9
Paris (singer)|París (cantante)||5
Ada Lovelace|Ada Lovelace||40
Lovelace|||3
World Health Organization|||50
Acme Corporation|||8""",
    "classes": "title|class\nItaly|country\nParis|city\nAda Lovelace|human",
    "aliases": "title|language|alias|count\nParis|es|la capital|9\nParis (singer)|es|la capital|1\nItaly|es|Roma|1",
}


@pytest.fixture(scope="module")
def kb(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    for name, text in SOURCES.items():
        (folder / f"{name}.tsv").write_text(text.replace("|", "\t"), encoding="utf-8")
    build_kb([folder], out := tmp_path_factory.mktemp("kb"))
    return KnowledgeBase.open(out)


def corpus(*documents):
    """Each document is a list of "name/TYPE/link"."""
    names = [
        Named(f"d{number}", 50 * at, 50 * at + len(text), text, kind, link="".join(link))
        for number, document in enumerate(documents)
        for at, (text, kind, *link) in enumerate(name.split("/") for name in document)
    ]
    doc_ids, begins, _, words = map(pa.array, list(zip(*names, strict=True))[:4])
    table = pa.table({"doc_id": doc_ids.dictionary_encode(), "begin": begins, "word": words.dictionary_encode()})
    return Tokens.of(table), names


def links(linker, *names):
    return [name.link for name in linker.link(*corpus(names))]


@pytest.mark.parametrize(
    ("language", "names", "expected"),
    [
        ("en", ["Paris/GPE", "Paris/PER", "Zork/ORG"], ["Paris", "NIL", "NIL"]),
        ("en", ["Lovelace/PER", "Ada Lovelace/PER"], ["Ada_Lovelace"] * 2),
        ("en", ["Lovelace/PER", "Tom Lovelace/PER"], ["NIL"] * 2),
        ("en", ["WHO/ORG", "the World Health Organization/ORG"], ["World_Health_Organization"] * 2),
        ("en", ["Italians/GPE"], ["Italy"]),
        ("es", ["italianas/GPE", "Acme Corporation/ORG"], ["Italy", "Acme_Corporation"]),
        ("zh", ["义大利/GPE", "巴黎市/GPE"], ["Italy", "Paris"]),
    ],
)
def test_linear_needs_no_training(kb, language, names, expected):
    assert links(Linker("linear", language, kb), *names) == expected


def test_illinois_takes_any_candidate_that_both_languages_have(kb):
    names = "Roma/PER", "Italy/GPE", "Acme Corporation/ORG", "la capital/PER"
    assert links(Linker("illinois", "es", kb), *names) == ["Italy", "Italy", "NIL", "Paris"]


def test_illinois_learns_to_rank(kb, tmp_path):
    Linker("illinois", "es", kb).fit(*corpus(*[["la capital/PER/Paris_(singer)"]] * 25)).save(tmp_path)
    assert links(Linker.load(tmp_path, kb), "la capital/PER") == ["Paris_(singer)"]


def test_linear_learns_aliases_and_nil(kb, tmp_path):
    Linker("linear", "en", kb).fit(*corpus(*[["Lutetia/GPE/Paris", "Lovelace/ORG/NIL1"]] * 25)).save(tmp_path)
    names = "Lutetia/GPE", "Lovelace/ORG"
    assert links(Linker("linear", "en", kb), *names) == ["NIL", "Lovelace"]
    assert links(Linker.load(tmp_path, kb), *names) == ["Paris", "NIL"]
    assert links(Linker.load(tmp_path, None), *names) == ["NIL", "NIL"]


@pytest.mark.parametrize("link", ["NIL1", "m.0unknown"])
def test_a_corpus_with_no_known_link_keeps_the_defaults(kb, link, caplog):
    linker = Linker("linear", "en", kb).fit(*corpus(*[[f"Paris/GPE/{link}"]] * 25))
    assert links(linker, "Paris/GPE") == ["Paris"]
    assert ("lacks 1 of" in caplog.text) == (link != "NIL1")
