from collections import defaultdict

import pytest

from features import Mentions, Pairs, Tokens, feature
from features import family as declare
from pipeline.corpus.document import Mention
from pipeline.events.alignment import rows_of
from pipeline.families import built_in_families, load_family

DECISION = {Tokens: "nuggets", Mentions: "realis", Pairs: "hoppers"}
OF_EVENTS = [name for name, module in built_in_families().items() if module.split(".")[1] not in ("name", "claim")]
every_family = pytest.mark.parametrize("name", OF_EVENTS)


def described(name, tokens, gold, decision=None):
    """The set of feature strings of each row."""
    family = load_family(name)
    rows = rows_of(decision or DECISION[family.unit], tokens, gold)
    strings = defaultdict(set)
    for found in family(rows):
        for row, string in zip(found.rows, found.strings(), strict=True):
            strings[row].add(string)
    return [strings[row] for row in range(len(rows))]


@every_family
def test_a_family_needs_only_what_it_declares_and_yields_something(name, annotated):
    family = load_family(name)
    assert any(described(name, *annotated(family.needs), "hoppers" if name == "mention_realis" else None))


@every_family
def test_a_document_has_the_same_features_in_any_company(name, annotated):
    apart = [row for doc_id in "abcd" for row in described(name, *annotated(doc_ids=[doc_id]))]
    assert apart == described(name, *annotated())


@every_family
def test_ids_and_strings_correspond(name, annotated):
    family = load_family(name)
    features = list(family(rows_of(DECISION[family.unit], *annotated())))
    pairs = {pair for each in features for pair in zip(each.ids().tolist(), each.strings(), strict=True)}
    assert len(pairs) == len(dict(pairs)) == len({string for _, string in pairs})


@every_family
@pytest.mark.parametrize("doc_id", "ab")
def test_mentions_that_cover_no_token_have_rows_too(name, doc_id, annotated):
    tokens, _ = annotated(doc_ids=[doc_id])
    gold = [(doc_id, Mention("", ((at, at + 1),), " ", "Life_Die")) for at in (6, 13)]
    assert len(described(name, tokens, gold, "hoppers")) == 3


@pytest.mark.parametrize(
    ("name", "row", "present", "absent"),
    [
        ("window", 1, {"lemma[0]=raid", "lemma[1]=paris", "tag[0]=VBD", "lemma[-2]="}, set()),
        ("window", 5, {"lemma[1]="}, {"lemma[1]=the"}),
        ("governor", 2, {"relation+head_lemma=dobj|raid"}, set()),
        ("dependents", 1, {"child_relation+lemma=dobj|paris"}, {"child_lemma=monday"}),
        ("entity_window", 1, {"entity[1]=GPE", "entity[child]=GPE"}, set()),
        ("nearest_entity", 0, {"nearest_entity=GPE"}, set()),
        ("synonyms", 8, {"derived_form=killer", "synonym=kill"}, set()),
        ("senses", 8, {"near:worker.n.01"}, {"near:crime.n.01"}),
        ("topic", 3, {"topic=raid"}, {"topic=ship", "topic=the"}),
        ("quotation", 4, {"quoted"}, set()),
        ("quotation", 5, set(), {"quoted"}),
        ("quotation", 0, set(), {"quoted"}),
        ("modality", 5, {"marker[0]=will", "marker[0]=not"}, set()),
        ("mention_words", 5, {"in_mention=step", "in_mention=down"}, set()),
        ("mention_place", 4, {"earlier_with_type=<=4", "earlier_with_lemma=<=0"}, set()),
        ("trigger_match", 2, {"same_lemma=True"}, {"same_word"}),
        ("discourse", 2, {"sentence_distance=<=1", "mentions_between=<=0", "headline+lead"}, set()),
        ("syntax_link", 5, {"dependency=nsubj", "nested"}, {"same_token"}),
        ("syntax_link", 9, {"same_token"}, set()),
        ("semantic_roles", 1, {"roleset=raid.01", "role+entity=ARG1|GPE"}, set()),
        ("semantic_roles", 8, {"role+lemma=ARG1|worker", "role+worker.n.01=ARG1"}, set()),
        ("frames", 8, {"frame=Killing", "frame_role+lemma=Victim|worker"}, set()),
        ("wide_window", 1, {"word[-1]=rebels", "word[3]=monday", "tag[5]="}, {"word[5]=the"}),
        ("verbs_around", 10, {"verb_before[1]=kill"}, {"verb_before[2]=raid"}),
        ("hierarchy", 10, {"lemma[0]=worker", "is_a=person"}, set()),
        ("argument_match", -1, {"object_match=True|True|True", "subject_match=False|False|True"}, set()),
        ("string_match", -1, {"same_string=False", "tags=VBD|VBD"}, set()),
        ("vector_match", -1, {"cosine>0.7"}, set()),
        ("shared_entities", -1, {"shared_entities=<=2"}, set()),
        ("wordnet_match", -1, {"synonyms"}, set()),
        ("context_match", -1, {"shared_depth1=<=1|False|True"}, set()),
    ],
)
def test_what_a_family_says(name, row, present, absent, annotated):
    found = described(name, *annotated())[row]
    assert present <= found
    assert not absent & found


def test_realis_features_never_see_the_realis(annotated):
    assert described("mention_realis", *annotated(), "realis")[0] == {"realis="}
    assert described("mention_realis", *annotated(), "hoppers")[0] == {"root:realis=Actual"}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda tokens: feature("short", tokens.exists[:3]), '"short" of family mine has 3 values for'),
        (lambda tokens: feature("short", where=tokens.exists[:3]), '"short" of family mine has 3 values for'),
        (lambda tokens: "lemma", "mine yields a str"),
    ],
)
def test_a_family_that_yields_a_wrong_shape_is_refused(make, message, annotated):
    @declare()
    def mine(tokens: Tokens):
        yield make(tokens)

    with pytest.raises((TypeError, ValueError), match=message):
        mine.extract(annotated()[0])
