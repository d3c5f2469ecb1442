"""What a page is made of. Every string is shown as text, whatever markup it holds."""

from collections.abc import Sequence
from typing import Literal, NamedTuple


class Spread(NamedTuple):
    """A cell for a score of several folds: their mean and standard deviation, and a dot for each."""

    values: Sequence[float]


class Badge(NamedTuple):
    """A cell whose colour says whether it is good news."""

    text: str
    tone: Literal["good", "bad", "plain"] = "plain"

    def __str__(self) -> str:
        return self.text


class Table(NamedTuple):
    """Floats get two decimals, and None a dash. The first cell of a row names it."""

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    note: str = ""
    shaded: bool = False  # each count by its share of its row, as suits a confusion matrix
    folded: bool = False  # closed until the reader opens it


class Curve(NamedTuple):
    name: str  # curves of one name share a colour
    points: Sequence[tuple[float, float]]


class Chart(NamedTuple):
    title: str
    x_label: str
    y_label: str
    curves: Sequence[Curve]


class Section(NamedTuple):
    """One tab of a page. A string is a paragraph."""

    title: str
    blocks: Sequence[Table | Chart | str]


class Text(NamedTuple):
    id: str
    text: str
    facts: Sequence[tuple[str, str]] = ()  # names and values, shown above it


class Marking(NamedTuple):
    """What one system marked in some documents, for the document view."""

    title: str
    texts: Sequence[Text]
    marks: str  # from `pack_marks`


class Wording(NamedTuple):
    """What the document view calls a mark, a group of marks, and a mark's second label."""

    mark: str = "nugget"
    group: str = "hopper"
    status: str = "realis"
