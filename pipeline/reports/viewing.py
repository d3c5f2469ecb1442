"""Documents and their nuggets as a page: the document view without gold."""

from collections.abc import Iterable

from evaluation.html.content import Marking, Text
from evaluation.html.marks import pack_marks, without_gold
from evaluation.html.page import render_page
from pipeline.corpus.document import Document
from pipeline.reports.marks import marks_of


def format_html(documents: Iterable[Document], title: str) -> str:
    texts, matches = [], {}
    for document in documents:
        texts.append(Text(document.id, document.text))
        matches[document.id] = without_gold(marks_of(document.mentions))
    return render_page(title, markings=[Marking(title, texts, pack_marks(matches, has_gold=False))])
