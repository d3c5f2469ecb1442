"""Five folds of `lti1-plain` as the one-process script that a researcher would write, with no cache.

It shares Sluice's reader, folds, scorer and language resources. It differs from that where its libraries do:
CRFsuite has no transitions by tag, and hoppers come from a mention-pair classifier. The corpus must have realis.
"""

import json
from argparse import ArgumentParser
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from pycrfsuite import ItemSequence

from benchmarks.peers.annotation import add_wordnet, parse
from benchmarks.peers.classifiers import Hoppers, Nuggets, Realis
from benchmarks.peers.crfsuite import open_tagger, perceptron
from benchmarks.peers.features import token_features
from benchmarks.peers.nuggets import decode, encode, gold_nuggets
from benchmarks.timing import Stopwatch
from evaluation.experiment import HEADLINES, summarise
from evaluation.tables import format_table
from pipeline.annotation.resources import NLTK_DATA, SPACY_ENGLISH
from pipeline.corpus.document import Document
from pipeline.corpus.reading import read_corpus
from pipeline.errors import SluiceError
from pipeline.events import folds
from pipeline.events.scoring import score_mentions
from pipeline.ingest import write_shards

FOLDS = 5


class Peer:
    """Annotation and features, computed once for all the folds."""

    def __init__(self, documents: list[Document], timed: Stopwatch) -> None:
        self.timed = timed
        self.mentions = {document.id: document.mentions for document in documents}
        with timed("spacy"):
            self.sentences = {document.id: sentences for document, sentences in parse(documents)}
        with timed("wordnet"):
            add_wordnet(chain.from_iterable(self.sentences.values()))
        self.items = {doc_id: self._items(doc_id) for doc_id in self.sentences}
        with timed("gold mentions and pairs"):
            self.gold = {document.id: gold_nuggets(document, self.sentences[document.id]) for document in documents}
            self.labels = {doc_id: encode(found, self.sentences[doc_id]) for doc_id, found in self.gold.items()}
            self.realis, self.hoppers = Realis(self.gold), Hoppers(self.gold)

    def _items(self, doc_id: str) -> list[ItemSequence]:
        with self.timed("token dicts"):
            dicts = [token_features(sentence) for sentence in self.sentences[doc_id]]
        with self.timed("item sequences"):
            return [ItemSequence(rows) for rows in dicts]

    def run_fold(self, held_out: set[str], model: Path) -> dict[str, Any]:
        """The scores under the paper's three conditions."""
        with self.timed("train nuggets"):
            training = (doc_id for doc_id in self.items if doc_id not in held_out)
            examples = (pair for d in training for pair in zip(self.items[d], self.labels[d], strict=True))
            perceptron(examples).train(str(model))
        with self.timed("train realis"):
            self.realis.fit(held_out)
        with self.timed("train hoppers"):
            self.hoppers.fit(held_out)
        with self.timed("decode"):
            tagger = open_tagger(model)
            given = {doc_id: found for doc_id, found in self.gold.items() if doc_id in held_out}
            found = {d: decode([tagger.tag(items) for items in self.items[d]], self.sentences[d]) for d in given}
            conditions = {
                "end_to_end": self.hoppers.decide(self.realis.decide(found, is_gold=False), is_gold=False),
                "realis_on_gold": self.realis.decide(given, is_gold=True),
                "hoppers_on_gold": self.hoppers.decide(given, is_gold=True),
            }
        with self.timed("score"):
            return {name: self._score(nuggets) for name, nuggets in conditions.items()}

    def _score(self, nuggets: Nuggets) -> dict[str, Any]:
        system = {doc_id: [nugget.mention for nugget in found] for doc_id, found in nuggets.items()}
        return score_mentions({doc_id: self.mentions[doc_id] for doc_id in system}, system).to_json()


def deal_folds(documents: list[Document], folder: Path) -> list[set[str]]:
    write_shards(folder, documents)
    folds.split(folder, corpus=folder, folds=FOLDS, seed=0)
    return [set(folds.documents_of(folder, number)) for number in range(1, FOLDS + 1)]


def cross_validate(corpus: Path, timed: Stopwatch) -> dict[str, float | None]:
    """The headline scores, as means over the folds."""
    with TemporaryDirectory() as folder:
        with timed("read"):
            documents = read_corpus(corpus)
            held_out = deal_folds(documents, Path(folder))
        if not all(mention.realis for document in documents for mention in document.mentions):
            raise SluiceError(f"{corpus} has mentions without realis. The peer needs a corpus that labels it.")
        peer = Peer(documents, timed)
        by_fold = {str(at): peer.run_fold(ids, Path(folder, "crf")) for at, ids in enumerate(held_out, 1)}
    return summarise(by_fold)["mean"]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--json", action="store_true", help="print the phase times and the scores as JSON")
    args = parser.parse_args()
    timed = Stopwatch()
    try:
        for resource in (SPACY_ENGLISH, NLTK_DATA):
            if not resource.exists():
                resource.fetch()
        scores = cross_validate(args.corpus, timed)
    except SluiceError as error:
        raise SystemExit(str(error)) from None
    if args.json:
        print(json.dumps({"seconds": timed.seconds, "f1": scores}))
    else:
        print(format_table("Time", ["Phase", "Seconds"], timed.seconds.items()), end="\n\n")
        print(format_table("Five folds", ["Measure", "F1"], ((HEADLINES[n].title, f1) for n, f1 in scores.items())))


if __name__ == "__main__":
    main()
