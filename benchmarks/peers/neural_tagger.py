"""The peer's nuggets by transformers' token-classification pipeline, with a model that neural_training saved."""

import json
import re
from argparse import ArgumentParser
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any

from transformers import AutoModelForTokenClassification, AutoTokenizer, pipeline

from benchmarks.timing import Stopwatch
from pipeline.corpus.document import Document, Mention
from pipeline.corpus.jsonl import read_jsonl
from pipeline.corpus.markup import passages
from pipeline.corpus.tbf import format_tbf

SENTENCE = re.compile(r"\S.*?(?:[.!?][\"'”’)]*(?=\s)|[。！？]|(?=\n\s*\n)|\Z)", re.DOTALL)
STRIDE = 32  # pieces that two windows share
BATCH_SIZES = (1, 4, 8, 16, 32, 64)


def sentences(document: Document) -> list[tuple[int, str]]:
    """Each with its offset."""
    return [(at + found.start(), found[0]) for at, text in passages(document) for found in SENTENCE.finditer(text)]


UNITS = {"sentences": sentences, "passages": passages}


def classifier(model: Any, tokenizer: Any) -> Any:
    """A text that is too long is read in windows. Only word pieces tell the pipeline where a word ends."""
    has_word_pieces = getattr(tokenizer.backend_tokenizer.model, "continuing_subword_prefix", None)
    options = {"aggregation_strategy": "first" if has_word_pieces else "simple", "stride": STRIDE, "device": "cpu"}
    return pipeline("token-classification", model=model, tokenizer=tokenizer, **options)


def find_nuggets(classify: Any, documents: Sequence[Document], unit: str, batch: int) -> dict[str, list[Mention]]:
    """The texts are sorted by length, so that a batch has little padding."""
    texts = [(text, at, document.id) for document in documents for at, text in UNITS[unit](document) if text.strip()]
    texts.sort(key=lambda each: len(each[0]))
    found: dict[str, list[Mention]] = {document.id: [] for document in documents}
    for (text, at, doc_id), groups in zip(texts, classify([t[0] for t in texts], batch_size=batch), strict=True):
        for group in groups:
            words, end = text[group["start"] : group["end"]].lstrip(), at + group["end"]
            if words:
                spans = ((end - len(words), end),)
                found[doc_id].append(Mention(f"E{len(found[doc_id]) + 1}", spans, words, group["entity_group"]))
    return found


def fastest(classify: Any, documents: Sequence[Document]) -> dict[str, Any]:
    find_nuggets(classify, documents[:1], "sentences", 1)  # to warm up
    timed, choices = Stopwatch(), {f"{unit} {batch}": (unit, batch) for unit, batch in product(UNITS, BATCH_SIZES)}
    for name, choice in choices.items():
        with timed(name):
            find_nuggets(classify, documents, *choice)
    return dict(zip(("unit", "batch"), choices[min(choices, key=timed.seconds.__getitem__)], strict=True))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="documents in JSON Lines")
    parser.add_argument("model", type=Path)
    parser.add_argument("--out", type=Path, help="a TBF file; without it, the fastest unit and batch are printed")
    parser.add_argument("--settings", type=Path, help="a file with what was printed")
    args = parser.parse_args()
    loaded = (kind.from_pretrained(args.model) for kind in (AutoModelForTokenClassification, AutoTokenizer))
    classify, documents = classifier(*loaded), list(read_jsonl(args.source, labelled=False))
    if args.out:
        settings = json.loads(args.settings.read_bytes()) if args.settings else {"unit": "sentences", "batch": 16}
        args.out.write_text(format_tbf(find_nuggets(classify, documents, **settings), run="peer"), "utf-8")
    else:
        print(json.dumps(fastest(classify, documents)))


if __name__ == "__main__":
    main()
