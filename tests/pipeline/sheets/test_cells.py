import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.sheets.cells import guarded, unguarded
from pipeline.sheets.columns import field_names


@given(st.text("'=+-@\t 10.eMar"), st.booleans())
def test_the_guard_is_undone_and_leaves_no_formula(text, is_id):
    cell = guarded(text, is_id=is_id)
    assert unguarded(cell, is_id=is_id) == text
    assert not cell.lstrip(" ").startswith(("=", "+", "@", "\t"))
    assert not cell.startswith("-") or float(cell) <= 0


@pytest.mark.parametrize("name", ["007", "1-2", "1e5", "1.50", "2020-01-05", "MAR1", "12:30", "TRUE", "1" * 12])
def test_an_id_that_a_spreadsheet_would_rewrite_is_guarded(name):
    assert guarded(name, is_id=True) == f"'{name}"


@pytest.mark.parametrize("name", ["10001", "story-7", "7.txt", "1_1ecb", "AFP_ENG_20090801.0002", "'tis"])
def test_other_ids_are_left_alone(name):
    assert guarded(name, is_id=True) == name


def test_a_field_keeps_its_name_unless_that_is_taken():
    assert field_names(["date", "Type", "time", "input_time"]) == {
        "date": "date",
        "Type": "input_Type",
        "time": "input_input_time",
        "input_time": "input_time",
    }
