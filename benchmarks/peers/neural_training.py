"""The plain token classifier as a user would write it: an encoder fine-tuned on BIO labels, sentence by sentence."""

import random
import sys
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import (
    AutoModelForTokenClassification,
    AutoTokenizer,
    DataCollatorForTokenClassification,
    get_linear_schedule_with_warmup,
    set_seed,
)

from benchmarks.peers.neural_tagger import classifier, find_nuggets, sentences
from benchmarks.timing import Stopwatch
from evaluation.tables import format_table
from pipeline.corpus.document import Document
from pipeline.corpus.reading import read_corpus
from pipeline.errors import SluiceError
from pipeline.events.scoring import score_mentions

BATCH = 16
IGNORED = -100


def labelled(document: Document, tokenizer: Any, numbers: Mapping[str, int]) -> list[dict[str, list[int]]]:
    """Each sentence's pieces with their labels. Of two nuggets on a piece, the later one wins."""
    examples = []
    for start, text in sentences(document):
        encoded = tokenizer(text, truncation=True, return_offsets_mapping=True)
        pieces = [(start + begin, start + end) for begin, end in encoded["offset_mapping"]]
        labels = [IGNORED if sequence is None else numbers["O"] for sequence in encoded.sequence_ids()]
        for mention in document.mentions:
            begin, end = min(mention.spans)[0], max(mention.spans)[1]
            within = [at for at, (a, b) in enumerate(pieces) if a < end and begin < b and labels[at] != IGNORED]
            for at in within:
                labels[at] = numbers[f"{'B' if at == within[0] else 'I'}-{mention.type}"]
        examples.append({"input_ids": encoded["input_ids"], "labels": labels})
    return examples


def train(documents: Sequence[Document], encoder: str, *, epochs: int, rate: float) -> tuple[Any, Any]:
    types = sorted({mention.type for document in documents for mention in document.mentions})
    names = dict(enumerate(["O", *(f"{place}-{name}" for name in types for place in "BI")]))
    numbers, tokenizer = {name: number for number, name in names.items()}, AutoTokenizer.from_pretrained(encoder)
    model = AutoModelForTokenClassification.from_pretrained(encoder, id2label=names, label2id=numbers).train()
    examples = [example for document in documents for example in labelled(document, tokenizer, numbers)]
    examples.sort(key=lambda example: len(example["labels"]))
    collate = DataCollatorForTokenClassification(tokenizer)
    batches = [collate(examples[start : start + BATCH]) for start in range(0, len(examples), BATCH)]
    optimizer, steps = torch.optim.AdamW(model.parameters(), lr=rate, fused=True), epochs * len(batches)
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 10, steps)
    for epoch in range(1, epochs + 1):
        print(f"Epoch {epoch} of {epochs}", file=sys.stderr)
        for batch in random.sample(batches, len(batches)):
            model(**batch).loss.backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    return model.eval(), tokenizer


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("test_corpus", type=Path)
    parser.add_argument("--encoder", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--rate", type=float, default=1e-4, help="a base-sized encoder wants about 3e-5")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", type=Path, help="a folder for the model, which neural_tagger takes")
    args, timed = parser.parse_args(), Stopwatch()
    try:
        documents, test = read_corpus(args.corpus), read_corpus(args.test_corpus, role="evaluation")
    except SluiceError as error:
        raise SystemExit(str(error)) from None
    set_seed(args.seed)
    with timed("train"):
        model, tokenizer = train(documents, args.encoder, epochs=args.epochs, rate=args.rate)
    if args.save:
        model.save_pretrained(args.save)
        tokenizer.save_pretrained(args.save)
    found = find_nuggets(classifier(model, tokenizer), test, "sentences", BATCH)
    scores = score_mentions({each.id: each.mentions for each in test}, found)
    row = [args.encoder, timed.seconds["train"], scores.micro("mention_type").f1, scores.exact.f1]
    print(format_table("The plain token classifier", ["Encoder", "Training seconds", "Type F1", "Exact F1"], [row]))


if __name__ == "__main__":
    main()
