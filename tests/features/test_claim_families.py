from collections import defaultdict

import pyarrow as pa
import pytest

from features.relations import Relation
from pipeline.annotation.reading import read_tokens
from pipeline.families import built_in_families, load_family
from pipeline.slots.claims import CLAIM_SCHEMA, Claim
from pipeline.slots.inventory import SLOTS
from pipeline.slots.neural.questions import questions
from pipeline.slots.placing import place, relation_of

TEXTS = {
    "a": "Ana Ruiz founded Acme in 1990.",
    "b": "Tom married Eva. They have three sons: Max, Jon and Leo.",
    "c": "Acme's founder, Ana Ruiz, met Tom Berg of Nordkai (Oslo).",
    "d": "Ana, who had never once in all of the very long and very cold years of her youth seen the sea or a ship "
    "or a harbour or even a small boat on a lake, founded Acme.",
}
CLAIMS = [
    ("a", "Acme", "org:founded_by", "Ana Ruiz"),
    ("a", "Ana Ruiz", "per:organizations_founded", "Acme"),
    ("b", "Eva", "per:spouse", "Tom"),
    ("b", "Tom", "per:children", "Max"),
    ("b", "Tom", "per:children", "Leo"),
    ("c", "Acme", "org:founded_by", "Ana Ruiz"),
    ("c", "Tom Berg", "per:employee_or_member_of", "Nordkai"),
    ("c", "Nordkai", "org:city_of_headquarters", "Oslo"),
    ("c", "Ac", "org:alternate_names", "me"),
    ("c", " ", "org:founded_by", "Oslo"),
    ("d", "Acme", "org:founded_by", "Ana"),
]
every_family = pytest.mark.parametrize("name", [n for n, module in built_in_families().items() if ".claim." in module])


def claim(doc_id, subject, slot, filler):
    spans = ((at := TEXTS[doc_id].index(name), at + len(name), name) for name in (subject, filler))
    return Claim("", doc_id, doc_id, slot, *next(spans), *next(spans), True)


@pytest.fixture(scope="module")
def placed(annotate):
    _, layers = annotate(TEXTS, "syntax", "names", "lexicon", "frames")

    def placed(needs, rows=CLAIMS):
        table = pa.Table.from_pylist([claim(*row)._asdict() for row in rows], CLAIM_SCHEMA)
        return place(read_tokens(layers, needs, {row[0] for row in rows}), table)

    return placed


def described(name, placed, rows=CLAIMS):
    family, strings = load_family(name), defaultdict(set)
    for found in family(placed(family.needs, rows)):
        for row, string in zip(found.rows, found.strings(), strict=True):
            strings[row].add(string)
    return [strings[row] for row in range(len(rows))]


@every_family
def test_a_claim_has_the_same_features_in_any_company_and_as_its_inverse(name, placed):
    together = described(name, placed)
    assert any(together)
    assert together == [described(name, placed, [row])[0] for row in CLAIMS]
    assert together[0] == together[1]
    assert described(name, placed, []) == []


@pytest.mark.parametrize(
    ("name", "row", "wanted"),
    [
        ("claim_words", 0, {"sole_between=founded", "heads=acme|ruiz", "after[2]=1990", "filler:word=ana"}),
        ("claim_collocations", 0, {"subject:around[-1, 1]=founded|in"}),
        ("claim_structure", 0, {"subject_first=False", "words_between=False|<=1"}),
        ("claim_structure", 2, {"subject_first=True"}),
        ("claim_structure", 3, {"two_sentences"}),
        ("claim_types", 5, {"levels=name|name", "subject:type=ORG"}),
        ("claim_parse", 0, {"path=dobj> ^ <nsubj", "path_tags=NNP VBD NNP"}),
        ("claim_chunks", 0, {"chunks=False|VP"}),
        ("claim_constructions", 5, {"possessive=True", "possessive+lemma=True|founder"}),
        ("claim_constructions", 6, {"preposition=True"}),
        ("claim_constructions", 7, {"formulaic=True"}),
        ("claim_path", 0, {"on_path=found", "on_path+previous=found|dobj>"}),
        ("claim_context", 0, {"subject:common_before=False|found"}),
        ("claim_cues", 7, {"brackets=True|True|False"}),
        ("claim_frames", 2, {"frame_on_path=Forming_relationships"}),
    ],
)
def test_features(name, row, wanted, placed):
    assert wanted <= described(name, placed)[row]


def test_the_members_of_a_list_have_one_short_path(placed):
    claims = Relation(placed(["relation"]))
    assert claims.path.length[3] < claims.path.length[4]
    assert len(set(claims.joined(claims.short_path.steps).to_list()[3:5])) == 1


def test_a_slot_and_its_inverses_are_one_relation():
    for slot in SLOTS.values():
        assert {relation_of(name) for name in slot.inverses} <= {relation_of(slot.name)} <= {slot.name, *slot.inverses}


def test_a_question_has_the_passage_cut_short_and_the_claim_in_words(placed):
    asked = list(questions(placed(["word", "relation"]), [claim(*row) for row in CLAIMS]))
    spans = [[each.string[a:b] for a, b in zip(each.begins, each.ends, strict=True)] for each in asked]
    assert asked[0].string == "Ana Ruiz founded Acme in 1990. Is it true that Acme was founded by Ana Ruiz?"
    assert spans[0] == spans[1] == ["Acme", "Ana Ruiz", "Acme", "Ana Ruiz", "Acme was founded by Ana Ruiz"]
    assert spans[3] == ["Max", "Tom", "Max", "Tom", "Tom is a parent of Max"]
    assert " ... " in asked[-1].string
    assert "cold" not in asked[-1].string
    assert spans[-1][:2] == ["Acme", "Ana"]
