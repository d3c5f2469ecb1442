"""The peer's nuggets with a stored model: spaCy, a dict for each token, and CRFsuite."""

from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path

from pycrfsuite import ItemSequence

from benchmarks.peers.annotation import BATCH_DOCUMENTS, Sentence, add_wordnet, parse
from benchmarks.peers.crfsuite import open_tagger, perceptron
from benchmarks.peers.features import token_features
from benchmarks.peers.nuggets import decode, encode, gold_nuggets
from pipeline.corpus.document import Document
from pipeline.corpus.jsonl import read_jsonl
from pipeline.corpus.reading import read_corpus
from pipeline.corpus.tbf import format_tbf


def annotated(documents: list[Document], **settings: int) -> Iterator[tuple[Document, list[Sentence]]]:
    for document, sentences in parse(documents, **settings):
        add_wordnet(sentences)
        yield document, sentences


def train(corpus: Path, model: Path) -> None:
    perceptron(
        (ItemSequence(token_features(sentence)), labels)
        for document, sentences in annotated(read_corpus(corpus))
        for sentence, labels in zip(sentences, encode(gold_nuggets(document, sentences), sentences), strict=True)
    ).train(str(model))


def tag(source: Path, model: Path, out: Path, **settings: int) -> None:
    tagger, found = open_tagger(model), {}
    for document, sentences in annotated(list(read_jsonl(source, labelled=False)), **settings):
        nuggets = decode([tagger.tag(token_features(sentence)) for sentence in sentences], sentences)
        found[document.id] = [
            nugget.mention._replace(id=f"E{number}", text=" ".join(token.word for token in nugget.words))
            for number, nugget in enumerate(nuggets, 1)
        ]
    out.write_text(format_tbf(found, run="peer"), "utf-8")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    verbs = parser.add_subparsers(required=True)
    for verb, paths in ((train, ("corpus", "model")), (tag, ("source", "model", "out"))):
        command = verbs.add_parser(verb.__name__)
        command.set_defaults(verb=verb)
        for name in paths:
            command.add_argument(name, type=Path)
    tagging = verbs.choices["tag"]
    tagging.add_argument("--processes", type=int, default=1, help="spaCy's n_process")
    tagging.add_argument("--batch", type=int, default=BATCH_DOCUMENTS, help="the documents in a batch of spaCy's")
    arguments = vars(parser.parse_args())
    arguments.pop("verb")(**arguments)


if __name__ == "__main__":
    main()
