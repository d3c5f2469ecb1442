from itertools import accumulate

import numpy as np
import pyarrow as pa
import pytest

from features import Tokens
from pipeline.annotation.syntax import SCHEMA
from pipeline.corpus.document import Document
from pipeline.corpus.tables import document_table
from pipeline.entities.characters import split, spread
from pipeline.entities.forums import authors
from pipeline.entities.mention import Named
from pipeline.entities.nominals import WINDOW, learn_ties, tie_as_learned, tie_by_rule
from pipeline.entities.spans import best_cut
from pipeline.entities.systems import SYSTEMS, entity_system
from pipeline.entities.tagger import Tagger
from pipeline.errors import SluiceError
from pipeline.events.examples import sentences_of
from pipeline.events.extraction import matrix_of
from pipeline.events.weights import Weights
from pipeline.families import built_in_families, load_family
from pipeline.runtime.parquet import LABEL, write_table

OF_NAMES = [name for name, module in built_in_families().items() if module.startswith("features.name.")]


def table_of(**texts):
    """Words between spaces, and a sentence after each full stop."""
    rows = []
    for doc_id, text in texts.items():
        words = text.split(" ")
        for at, (word, end) in enumerate(zip(words, accumulate(len(word) + 1 for word in words), strict=True)):
            place = {"doc_id": doc_id, "begin": end - len(word) - 1, "end": end - 1, "head": 0, "relation": ""}
            starts = {"starts_passage": not at, "starts_sentence": not at or words[at - 1] == "."}
            rows.append(
                place | starts | {"word": word, "lemma": word.lower(), "tag": "NNP" if word.istitle() else "NN"}
            )
    return pa.Table.from_pylist(rows, SCHEMA)


def annotated(**texts):
    table = table_of(**texts)
    names = pa.array([word[:1] if word.istitle() else "" for word in table["word"].to_pylist()], LABEL)
    for column in ("cluster", "entity", "gazetteer", "wiki_type", "wiki_second", "wiki_class", "wiki_fame"):
        table = table.append_column(column, names)
    for column in ("title_word", "title_pair"):
        table = table.append_column(column, pa.array([[name] for name in names.to_pylist()], pa.list_(LABEL)))
    for column in ("starts_entity", "starts_word"):
        table = table.append_column(column, pa.array([True] * len(table)))
    return table


def described(name, table):
    found = [set() for _ in range(len(table))]
    for feature in load_family(name)(Tokens.of(table)):
        for row, string in zip(feature.rows, feature.strings(), strict=True):
            found[row].add(string)
    return found


def mentions_in(text, *marks, doc_id="a"):
    """Each mark is a word, a type and a link, and is sought after the one before. One in small letters is a nominal."""
    found, at = [], 0
    for word, kind, link in marks:
        at = text.index(word, at) + len(word)
        found.append(Named(doc_id, at - len(word), at, word, kind, "NOM" if word.islower() else "NAM", link))
    return found


@pytest.mark.parametrize("name", OF_NAMES)
def test_a_family_needs_what_it_declares_and_is_the_same_in_any_company(name):
    a, b = "Ann Lee met Tom Lee . Lee left", "Lee of Rome saw Bo Lee . the lee side"
    columns = list({"doc_id", "starts_sentence", *load_family(name).needs})
    apart = [described(name, annotated(**text).select(columns)) for text in ({"a": a}, {"b": b}, {})]
    assert any(apart[0])
    assert [row for rows in apart for row in rows] == described(name, annotated(a=a, b=b))


def test_a_short_name_learns_from_its_long_form_in_the_document():
    found = described("capital_runs", annotated(a="the Bank of Utah fell . Utah rose"))
    assert {"run_first=Bank", "run_last=Utah", "run_after=fell", "run_place=inside|<=3"} <= found[2]
    assert {"run_elsewhere_first=Bank", "run_place=only|<=1"} <= found[6]


@pytest.mark.parametrize("system", ["illinois", "linear"])
def test_a_stored_tagger_finds_new_names_and_only_ours_finds_nested_ones(system, tmp_path):
    towns = [f"{a}{b}ton" for a in "ABCDEFGH" for b in "aeiou"]
    tokens = Tokens.of(table_of(a=" ".join(f"the mayor saw {town} College ." for town in towns)))
    spans = np.array([[at + a, at + b, k] for at in range(0, 240, 6) for a, b, k in ((1, 1, 2), (3, 3, 0), (3, 4, 1))])
    labels, families = [("LOC", "NAM"), ("ORG", "NAM"), ("PER", "NOM")], ["forms", "capitals"]
    settings = {**SYSTEMS[system].tagger, "seed": 0}
    tagger = Tagger.fit(tokens, matrix_of(families, tokens), sentences_of(tokens), spans, labels, settings)
    tagger.to_weights().save(tmp_path)
    new = Tokens.of(table_of(b="the mayor saw Zurich College ."))
    found, chances = Tagger.of(Weights.load(tmp_path)).tag(new, matrix_of(families, new))
    assert found.tolist() == [[1, 1, 2], *[[3, 3, 0]] * (system == "linear"), [3, 4, 1]]
    assert ((chances > 0.35) & (chances <= 1)).all()


def test_the_best_cut_parts_right_spans_from_wrong_ones():
    spans = np.array([[at, at, 0] for at in range(4)])
    assert best_cut([(spans, np.array([0.9, 0.8, 0.42, 0.41]), spans[:2])], 0.35) == 0.5
    assert best_cut([(spans, np.array([0.9, 0.8, 0.22, 0.21]), spans)], 0.35) == 0.15
    assert best_cut([], 0.35) == 0.35


def test_the_rule_takes_the_closest_name_or_same_nominal_and_discards_the_rest():
    text = f"chief Ann Acme Bob boss firm town{' x' * (WINDOW - 3)} boss head"
    marks = ["chief PER ", "Ann PER A", "Acme ORG C", "Bob PER B", "boss PER ", "firm ORG ", "town GPE "]
    mentions = mentions_in(text, *(mark.split(" ") for mark in [*marks, "boss PER ", "head PER "]))
    elsewhere = mentions_in("boss", ("boss", "PER", ""), doc_id="b")
    tied = tie_by_rule(Tokens.of(table_of(a=text, b="boss")), mentions + elsewhere)
    assert [each.link for each in tied] == ["", "A", "C", "B", "B", "C", "", "B", "", ""]


def test_a_learned_tie_looks_ahead_and_leaves_a_nominal_alone_where_the_corpus_does():
    text = "Ann met the mayor Bob . a man left"
    marks = [("Ann", "PER", "NIL1"), ("mayor", "PER", "NIL2"), ("Bob", "PER", "NIL2"), ("man", "PER", "NIL3")]
    tokens = Tokens.of(table_of(**dict.fromkeys("abcdefgh", text)))
    gold = [each for doc_id in "abcdefgh" for each in mentions_in(text, *marks, doc_id=doc_id)]
    asked = [each._replace(link="") if each.kind == "NOM" else each for each in gold[:4]]
    tied = tie_as_learned(tokens, asked, learn_ties(tokens, gold, 0))
    assert [each.link for each in tied] == ["NIL1", "NIL2", "NIL2", "NIL"]


def test_characters_keep_their_offsets_and_their_words_columns(tmp_path):
    rows = table_of(a="北京 用 iPhone7手机").to_pylist()
    for row, (begin, end, head) in zip(rows, [(0, 4, 1), (4, 5, 0), (5, 14, -1)], strict=True):
        row.update(begin=begin, end=end, head=head)
    write_table(tmp_path / "words", pa.Table.from_pylist(rows, SCHEMA))
    write_table(tmp_path / "documents", document_table([Document("a", text := "北\r\n京用iPhone7手机", "zh")]))
    table = split(syntax=tmp_path / "words", documents=tmp_path / "documents")
    assert [text[row["begin"] : row["end"]] for row in table.to_pylist()] == table["word"].to_pylist()
    assert table["word"].to_pylist() == ["北", "京", "用", "iPhone7", "手", "机"]
    assert table["head"].to_pylist() == [2, 1, 0, -1, -2, -3]
    write_table(tmp_path / "characters", table)
    write_table(tmp_path / "names", pa.table({"entity": ["GPE", "", ""], "starts_entity": [True, False, False]}))
    names = spread(layer=tmp_path / "names", characters=tmp_path / "characters").to_pydict()
    assert (names["entity"][:3], names["starts_entity"][:3]) == (["GPE", "GPE", ""], [True, False, False])


def test_post_authors_are_mentions_and_quoted_ones_are_not():
    text = """<post id="1" AUTHOR=' Jo "J" '>Hi <quote orig_author="al">x</quote></post><post author=""></post>"""
    (author,) = authors(Document("a", text))
    assert (text[author.begin : author.end], author.type, author.kind) == ('Jo "J"', "PER", "NAM")
    assert not authors(Document("a", f"A forum begins {text}"))
    assert not authors(Document("a", text, unannotated=((0, 40),)))


def test_a_system_fits_its_language_and_a_mistyped_one_is_refused():
    assert "wikifier" in entity_system("Linear", "es", has_kb=True).families
    assert {"wikifier", "capitals"}.isdisjoint(entity_system("illinois", "zh", has_kb=False).families)
    with pytest.raises(SluiceError, match='Did you mean "linear"'):
        entity_system("linaer", "en", has_kb=False)
    with pytest.raises(SluiceError, match="--encoder is for the neural"):
        entity_system("linear", "en", has_kb=False, encoder="x")
