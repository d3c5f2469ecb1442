from math import nan

from evaluation.tables import format_table


def test_columns_are_aligned_and_floats_have_two_decimals():
    table = format_table("Folds", ["Fold", "F1", "Mentions"], [["one", 7.5, 12], ["mean", 100.0, 3]])
    assert table.split("\n") == [
        "Folds",
        "Fold      F1  Mentions",
        "----  ------  --------",
        "one     7.50        12",
        "mean  100.00         3",
    ]


def test_a_missing_value_is_a_dash():
    assert format_table("", ["", "P", "R"], [["x", None, nan]]).endswith("x  -  -")


def test_a_table_needs_neither_title_nor_rows():
    assert format_table("", ["Fold"], []) == "Fold\n----"
