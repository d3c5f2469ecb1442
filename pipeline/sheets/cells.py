"""Keeping a cell as text. An apostrophe goes before whatever a spreadsheet would compute or rewrite."""

import re

_FORMULA = re.compile(r"(?!-\d+(\.\d+)?\Z)(\s*[=+\-@＝＋－＠]|[\t\r\n])")  # a negative number is none
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_VALUE = re.compile(  # a number, date, time or truth value. A short whole number comes back as it was
    rf"(?!(0|[1-9]\d{{0,10}})\Z)((?=\D*\d)(?>[\d\s.,:/%$€£()+-]|{_MONTH}|[ap]m|[etz])++|true|false)\Z", re.IGNORECASE
)


def guarded(text: str, *, is_id: bool = False) -> str:
    return f"'{text}" if _is_at_risk(text, is_id) else text


def unguarded(cell: str, *, is_id: bool = False) -> str:
    return cell.removeprefix("'") if _is_at_risk(cell, is_id) else cell


def _is_at_risk(text: str, is_id: bool) -> bool:
    """Apostrophes of the text's own make no difference, so that the guard can always be undone."""
    bare = text.lstrip("'")
    return bool(_FORMULA.match(bare) or (is_id and _VALUE.match(bare)))
