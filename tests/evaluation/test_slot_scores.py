import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluation.slots import Answer, Judgement, Question, format_slot_scores, slot_scores

LIST, SINGLE = Question("q", "Q", (False, False)), Question("q", "Q", (True, True))
QUESTIONS = [Question("a", "A", (False, True)), Question("b", "A", (False, True)), Question("c", "C", (True, False))]


def correct(*classes, query="q", **kinds):
    parent = Judgement("C", classes[:1]) if classes[1:] else None
    return Answer(query, len(classes) - 1, Judgement("C", classes, **kinds), parent)


def counts(question, truth, answers):
    return tuple(slot_scores([question], truth, answers)["counts"]["all"].values())


def test_a_single_valued_slot_has_one_answer_to_find_and_one_right():
    both = [correct(1), correct(2)]
    assert counts(LIST, both, both) == (2, 2, 2, 0)
    assert counts(SINGLE, both, both) == (1, 2, 1, 0)


def test_a_name_is_right_before_a_nominal():
    nominal, name = correct(1, nominal=True), correct(1)
    assert counts(LIST, [name, nominal], [nominal, name]) == (1, 2, 1, 0)
    assert counts(LIST, [name, nominal], [nominal]) == (1, 1, 0, 1)
    assert counts(LIST, [name], [correct(1, nominal=True, nominal_class=True)]) == (1, 1, 1, 0)


def test_an_inexact_parent_is_not_enough():
    inexact = Judgement("X", (1,))
    answers = [Answer("q", 0, inexact), correct(1, 1)._replace(parent=inexact), Answer("q", 1, None, inexact)]
    assert counts(LIST, answers[:2], answers) == (2, 3, 0, 0)


def test_hop_1_classes_count_when_the_parent_is_missed():
    assert counts(LIST, [correct(1), correct(1, 1), correct(1, 2)], []) == (3, 0, 0, 0)


def test_wrong_answers_with_nothing_to_find_hurt_micro_only():
    wrong = Answer("b", 0, Judgement("W"))
    scores = slot_scores(QUESTIONS, [correct(1, query="a"), wrong], [correct(1, query="a"), wrong])
    assert (scores["micro"]["p"], scores["macro"]["p"]) == (50, 100)


def test_ldc_max_takes_one_entry_point_for_both_hops_and_ldc_mean_averages():
    truth = [correct(*classes, query=query) for query in "ab" for classes in [(1,), (2,), (1, 1), (2, 1)]]
    first = [correct(1, query="a"), correct(2, query="a")]  # the better at hop 0, but 2 of 4 in all
    second = [correct(1, query="b"), correct(1, 1, query="b"), correct(2, 1, query="b")]
    scores = slot_scores(QUESTIONS[:2], truth, first + second)
    assert [scores["ldc_max"][hop]["micro"]["r"] for hop in ("0", "1", "all")] == [50, 100, 75]
    assert scores["ldc_mean"]["0"]["macro"] == pytest.approx({"p": 100, "r": 75, "f1": (100 + 200 / 3) / 2})
    assert scores["ldc_mean"]["1"]["macro"] == {"p": 50, "r": 50, "f1": 50}
    assert "LDC-MAX micro all 100.00 75.00 85.71" in " ".join(format_slot_scores(scores).split())


@st.composite
def answer(draw):
    hop, verdict = draw(st.integers(0, 1)), draw(st.sampled_from("CCCXWI"))
    classes = tuple(draw(st.integers(1, 3)) for _ in range(hop + 1))
    judgement = Judgement(verdict, classes if verdict in "CX" else (), draw(st.booleans()), classes[-1] == 3)
    parent = Judgement(draw(st.sampled_from("CCX")), classes[:1]) if hop else None
    return Answer(draw(st.sampled_from("abc")), hop, judgement, parent)


ANSWERS = st.lists(answer(), max_size=12)


def numbers(scores):
    return [
        x
        for variant in ("sf", "ldc_max", "ldc_mean")
        for hop in scores[variant].values()
        for each in hop.values()
        for x in each.values()
    ]


@given(ANSWERS, ANSWERS, st.randoms(use_true_random=False))
def test_scores_are_bounded_and_ignore_order(missed, answers, random):
    scores = slot_scores(QUESTIONS, missed + answers, answers)
    assert all(0 <= number <= 100 for number in numbers(scores))
    truth, answers = (random.sample(each, len(each)) for each in (missed + answers, answers))
    assert slot_scores(QUESTIONS[::-1], truth, answers) == scores
    hop_0, hop_1, both = scores["counts"].values()
    assert both == {name: hop_0[name] + hop_1[name] for name in both}


@given(ANSWERS)
def test_dropping_what_is_wrong_never_lowers_sf_and_repeating_never_raises_it(answers):
    before = slot_scores(QUESTIONS, answers, answers)["micro"]
    filtered = slot_scores(QUESTIONS, answers, [each for each in answers if each.judgement.verdict != "W"])["micro"]
    repeated = slot_scores(QUESTIONS, answers, answers * 2)["micro"]
    assert repeated["r"] == before["r"] == filtered["r"]
    assert repeated["p"] <= before["p"] <= filtered["p"]


@given(ANSWERS, ANSWERS)
def test_with_one_entry_point_each_the_variants_agree(missed, answers):
    scores = slot_scores([each._replace(ldc_id=each.id) for each in QUESTIONS], missed + answers, answers)
    assert scores["ldc_max"] == scores["sf"]
    assert all(scores["ldc_mean"][hop]["macro"] == each["macro"] for hop, each in scores["sf"].items())
