import json
import subprocess
import sys
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from evaluation.documents import Rules
from evaluation.editions import TAC_2015
from evaluation.nuggets import ROWS
from pipeline.corpus.document import Mention
from pipeline.corpus.tbf import format_tbf
from pipeline.events.scoring import score_files, score_mentions


def mention(begin, end, type="Die", realis="Actual", hopper=None):
    return Mention(f"E{begin}-{end}", ((begin, end),), "word", type, realis, hopper)


def score(gold, system, **options):
    return score_mentions({"d": gold}, {"d": system}, **options)


def f1_by_row(scores):
    return [scores.to_json()["nugget"][row]["micro"]["f1"] for row in ROWS]


GOLD = [
    *(mention(begin, begin + 4, hopper="a") for begin in (0, 10, 20)),
    mention(30, 38, "Attack"),
    mention(40, 44, "Attack"),
]
SYSTEM = [
    mention(0, 4, hopper="a"),
    mention(10, 14, realis="Other", hopper="a"),
    mention(20, 24, "Attack"),
    mention(30, 34, "Attack", hopper="b"),
    mention(40, 44, "Attack", hopper="b"),
    mention(50, 54, "Attack"),
]
REPORT = """\
Nuggets
Match                    P      R     F1  Macro P  Macro R  Macro F1
-------------------  -----  -----  -----  -------  -------  --------
Span                 77.78  93.33  84.85    77.78    93.33     84.85
Type                 61.11  73.33  66.67    61.11    73.33     66.67
Realis               61.11  73.33  66.67    61.11    73.33     66.67
Type and realis      44.44  53.33  48.48    44.44    53.33     48.48
Exact span and type  50.00  60.00  54.55

Hoppers
Metric                     P      R     F1
---------------------  -----  -----  -----
B-cubed                41.66  46.66  44.02
CEAF-E                 36.66  48.88  41.90
MUC                    50.00  50.00  50.00
BLANC                  32.69  30.95  30.00
Average                              41.48
CEAF-M (not averaged)  50.00  60.00  54.54"""


def test_the_report_of_an_example_in_files(tmp_path):
    for name, mentions in [("gold", GOLD), ("system", SYSTEM)]:
        (tmp_path / name).write_text(format_tbf({"d": mentions}, run=name), encoding="utf-16")
    scores = score_files(tmp_path / "gold", tmp_path / "system", encoding="utf-16")
    assert str(scores) == REPORT
    assert not scores.warnings


def test_the_table_of_types_ignores_realis():
    assert score(GOLD, SYSTEM).to_json()["per_type"]["die"] == {"p": 1, "r": 0.67, "f1": 0.8, "gold": 3, "system": 2}


def test_a_list_of_types_drops_the_others_from_both_sides():
    assert score(GOLD, SYSTEM, types=["DIE"]).to_json() == score(GOLD[:3], SYSTEM[:2]).to_json()


def test_a_listed_type_that_nobody_uses_is_reported():
    (warning,) = score(GOLD, SYSTEM, types=["die", "life marry", "Atack"]).warnings
    assert "1 type (Atack)" in warning


def test_exact_scores_give_no_partial_credit_and_count_every_document():
    scores = score_mentions({"a": GOLD, "b": []}, {"a": SYSTEM, "b": SYSTEM})
    assert scores.to_json()["exact"] == {"p": 25, "r": 60, "f1": 35.29}


def test_the_rules_say_which_mentions_are_the_same_in_hoppers():
    def aligned(**rules):
        return score(GOLD, SYSTEM, rules=Rules(**rules)).coref_counts["mention_identification"].r_num

    assert [aligned(alignment=row) for row in ROWS] == [4, 3, 3, 2]
    assert [aligned(threshold=threshold) for threshold in (0.6, 0.7)] == [4, 3]


def test_the_2015_edition_has_no_wildcard_and_keeps_accents():
    rules = Rules(TAC_2015)
    assert f1_by_row(score([mention(0, 4, realis=None)], [mention(0, 4)], rules=rules)) == [100, 100, None, None]
    accented = [mention(0, 4, "Dié")], [mention(0, 4, "d.i")]
    assert (score(*accented).exact.p, score(*accented, rules=rules).exact.p) == (100, 0)


def test_labels_match_in_any_spelling():
    assert f1_by_row(score([mention(0, 4, "Life_Be-Born")], [mention(0, 4, "life.beborn", "ACTUAL")])) == [100] * 4


def test_an_unannotated_label_matches_anything_only_in_gold():
    labelled, unlabelled = [mention(0, 4)], [mention(0, 4, "NOT_ANNOTATED", None)]
    assert f1_by_row(score(unlabelled, labelled)) == [100] * 4
    assert f1_by_row(score(labelled, unlabelled)) == [100, None, None, None]


def test_each_row_has_its_own_one_to_one_mapping():
    double_tag = [mention(0, 4, "Attack"), mention(0, 4, "Die")]
    assert score(double_tag, double_tag[1:]).micro("mention_type")[:2] == (100, 50)
    assert score(double_tag[1:], double_tag[1:] * 2).micro("mention_type")[:2] == (50, 100)


def test_the_mapping_is_greedy():
    scores = score([mention(0, 10), mention(10, 14)], [mention(1, 12), mention(0, 7)])
    assert scores.documents["d"].credit["plain"] == 18 / 21


def test_a_tie_goes_to_the_first_system_mention():
    gold = [mention(0, 4, hopper="a"), mention(10, 14, hopper="a")]
    assert score(gold, [*gold, mention(0, 4)]).coref["muc"].f1 == 100
    assert score(gold, [mention(0, 4), *gold]).coref["muc"].f1 == 0


def test_macro_averages_weigh_documents_equally():
    scores = score_mentions({"long": GOLD[:3], "short": GOLD[:1]}, {"long": GOLD[:3], "short": []})
    assert scores.micro("plain")[:2] == (100, 75)
    assert scores.macro("plain") == (50, 50, 50)


def test_undefined_values_are_null():
    scores = json.loads(json.dumps(score(GOLD, []).to_json(), allow_nan=False))
    assert scores["nugget"]["plain"]["micro"] == {"p": None, "r": 0, "f1": None}
    assert scores["coref_average"] == 0


def test_empty_gold_is_reported():
    scores = score_mentions({}, {})
    assert scores.warnings == ["There are no gold mentions to score."]
    assert "Average" in str(scores)


def test_documents_on_one_side_only_are_reported():
    scores = score_mentions(dict.fromkeys("abcde", GOLD), {"a": GOLD, "z": SYSTEM})
    assert scores.micro("plain")[:2] == (100, 20)
    missing, extra = scores.warnings
    assert "output lacks 4 documents (b, c, d, ...)" in missing
    assert "gold lacks 1 document (z)" in extra


def test_mentions_in_a_document_without_gold_cost_only_in_coreference():
    scores = score_mentions({"a": GOLD, "b": []}, {"a": GOLD, "b": GOLD})
    assert (scores.micro("plain").p, scores.coref["bcub"].p) == (100, 50)
    assert "5 mentions in 1 document (b)" in scores.warnings[0]


mentions = st.builds(
    lambda begin, length, **labels: mention(begin, begin + length, **labels),
    st.integers(0, 8),
    st.integers(1, 2),
    type=st.sampled_from(["Die", "Attack"]),
    realis=st.sampled_from(["Actual", "Other"]),
    hopper=st.sampled_from(["a", "b", None]),
)
corpora = st.fixed_dictionaries(dict.fromkeys("xyz", st.lists(mentions, min_size=2, max_size=6)))


@given(corpora)
def test_a_perfect_answer(gold):
    scores = score_mentions(gold, gold)
    assert f1_by_row(scores) == [100] * 4
    assert scores.coref["bcub"] == scores.coref["ceafe"] == scores.coref["blanc"] == (100, 100, 100)
    assert scores.coref_average == (100 if scores.coref_counts["muc"].r_den else 75)


@given(corpora, corpora)
def test_neither_ids_nor_the_order_of_documents_matter(gold, system):
    def disguised(corpus):
        names = {"a": "b", "b": "a", None: None}
        return {name: [m._replace(id="E", hopper=names[m.hopper]) for m in corpus[name]] for name in reversed(corpus)}

    assert score_mentions(disguised(gold), disguised(system)) == score_mentions(gold, system)


def test_scoring_imports_no_heavy_library():
    code = "import sys, pipeline.events.scoring; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[3], text=True).split()
    assert not {"numpy", "scipy", "pandas", "pyarrow", "rich"} & set(imported)
