"""How the documents of an extra corpus are known, and what a run says of it."""

from collections.abc import Mapping
from typing import Any

EXTRA = "\textra\t"  # begins the id of an extra document. TBF cannot hold a tab, so no scored id has one
SUMMARY = "extra.json"


def describe_extra(summary: Mapping[str, Any]) -> str:
    sentences = [f"It gives {summary['nuggets']:,} nuggets in {summary['documents']:,} documents."]
    if unmapped := ", ".join(f"{name} ({count:,})" for name, count in summary["unmapped"].items()):
        sentences.append(f"Types that the corpus lacks are left out: {unmapped}.")
    if summary["scored_documents"]:
        sentences.append(f"Documents whose text is scored are left out: {summary['scored_documents']:,}.")
    return " ".join(sentences)
