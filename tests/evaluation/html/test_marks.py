import pytest

from evaluation.html.drawing import Axis
from evaluation.html.marks import Mark, confusion, match_marks


def mark(begin, end=None, type="Attack", status="Actual", group=None):
    return Mark(((begin, end or begin + 3),), type, status, group)


def errors(gold, system):
    return [match.errors for match in match_marks(gold, system)]


@pytest.mark.parametrize(
    ("gold", "system", "expected"),
    [
        (mark(0), mark(0, type="attack"), [[]]),
        (mark(0), mark(3), [["missed"], ["spurious"]]),
        (mark(0), mark(1, type="Die", status="Other"), [["span", "type", "status"]]),
        (mark(0, status=None), mark(0), [[]]),
    ],
)
def test_each_kind_of_error(gold, system, expected):
    assert errors([gold], [system]) == expected


def test_a_double_tag_is_paired_by_type():
    assert errors([mark(0), mark(0, type="Die")], [mark(0, type="Die"), mark(0)]) == [[], []]


def test_links_are_judged_among_the_paired_marks():
    gold = [mark(0, group="a"), mark(5, group="a"), mark(10, group="b"), mark(15, group="b")]
    system = [mark(0, group="x"), mark(5), mark(10, group="y")]
    assert errors(gold, system) == [["link"], ["link"], [], ["missed"]]


def test_the_confusion_counts_every_mark():
    matches = match_marks([mark(0), mark(5)], [mark(0, type="Die"), mark(9, type="Die")])
    rows = [["Attack", 0, 1, 1], ["Die", 0, 0, 0], ["(spurious)", 0, 1, 0]]
    assert confusion(matches) == (["Gold", "Attack", "Die", "(missed)"], rows)


@pytest.mark.parametrize("values", [[], [3], [0.0, 0.0], [1, 2], [0.013, 0.2], [-4.5, 97.0]])
def test_an_axis_holds_its_values(values):
    axis = Axis.over(values)
    assert 2 <= len(axis.ticks) <= 8
    assert all(0 <= axis.place(value) <= 100 for value in values)
