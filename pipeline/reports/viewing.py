"""Documents and their nuggets as a page: the document view without gold."""

from collections.abc import Iterable, Mapping

from evaluation.html.content import Marking, Text
from evaluation.html.marks import Mark, pack_marks, without_gold
from evaluation.html.page import render_page
from pipeline.corpus.document import Document
from pipeline.reports.marks import marks_of
from pipeline.sheets.columns import DETAILS
from pipeline.sheets.results import Described, as_text


def format_html(documents: Iterable[Document], title: str) -> str:
    return _page([(Text(document.id, document.text), marks_of(document.mentions)) for document in documents], title)


def format_described(described: Iterable[Described], title: str) -> str:
    """With each document's file and own fields, and each nugget's phrases, sentence and id."""
    marked = []
    for document, origin, details in described:
        marks = [
            mark._replace(facts=_facts({name: row[name] for name in (*DETAILS, "id")}))
            for mark, row in zip(marks_of(document.mentions), details, strict=True)
        ]
        marked.append((Text(document.id, document.text, _facts({"file": origin.file, **origin.fields})), marks))
    return _page(marked, title)


def _facts(values: Mapping[str, object]) -> list[tuple[str, str]]:
    return [(name, text) for name, value in values.items() if (text := as_text(value))]


def _page(marked: list[tuple[Text, list[Mark]]], title: str) -> str:
    texts, matches = [text for text, _ in marked], {text.id: without_gold(marks) for text, marks in marked}
    return render_page(title, markings=[Marking(title, texts, pack_marks(matches, has_gold=False))])
