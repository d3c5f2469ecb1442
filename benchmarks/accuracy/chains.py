"""Entity chains against a corpus in the TAC EDL format, beside the matching of equal strings."""

from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from evaluation.coreference import b_cubed, ceaf_e, muc
from evaluation.counts import total
from evaluation.tables import format_table
from features import Tokens
from pipeline.annotation.chains import NEEDS
from pipeline.annotation.layers import COLUMNS, layers_for
from pipeline.annotation.reading import read_tokens
from pipeline.annotation.spans import covering, heads_of
from pipeline.chains.mentions import NAME_KINDS, mentions_by_document
from pipeline.corpora import unlabelled
from pipeline.runtime.cache import Cache

METRICS = {"MUC": muc, "B³": b_cubed, "CEAF-e": ceaf_e}
Labels = Mapping[tuple[str, int], Hashable]
"""The chain of each mention, which is a document and a number."""


class GoldMention(NamedTuple):
    doc_id: str
    begin: int
    end: int
    text: str
    link: str


def read_gold(path: Path) -> list[GoldMention]:
    mentions = []
    for line in path.read_text(encoding="utf-8").splitlines():
        _, _, text, place, link, *_ = line.split("\t")
        doc_id, span = place.rsplit(":", 1)
        first, last = map(int, span.split("-"))
        mentions.append(GoldMention(doc_id, first, last + 1, text, link))
    return mentions


def scores(key: Labels, response: Labels) -> list[float]:
    """Each metric's F1 over all the documents, and their mean."""
    chains: dict[str, tuple[dict[Hashable, list[int]], ...]] = defaultdict(lambda: ({}, {}))
    for side, labels in enumerate((key, response)):
        for (doc_id, mention), label in labels.items():
            chains[doc_id][side].setdefault(label, []).append(mention)
    documents = [[list(side.values()) for side in sides] for sides in chains.values()]
    f1 = [100 * total(metric(*sides) for sides in documents).score().f1 for metric in METRICS.values()]
    return [*f1, fmean(f1)]


def compare(tokens: Tokens, gold: list[GoldMention]) -> dict[str, list[float]]:
    doc_ids, begins, ends, texts, links = zip(*gold, strict=True)
    heads = heads_of(tokens, *covering(tokens, doc_ids, begins, ends)).tolist()
    chain, documents = tokens.table["chain"], tokens.doc_id.to_list()

    def of_gold(labels: Iterable[Hashable]) -> Labels:
        return {(doc_ids[number], number): label for number, label in enumerate(labels)}

    key = dict(zip(zip(doc_ids, heads, strict=True), links, strict=True))
    names = [mention for found in mentions_by_document(tokens) for mention in found if mention.type in NAME_KINDS]
    chained = np.flatnonzero(tokens.chain_type.isin(NAME_KINDS) & ~tokens.tag.isin(("PRP", "PRP$"))).tolist()
    return {
        "Gold mentions: equal strings": scores(of_gold(links), of_gold(map(str.lower, texts))),
        "Gold mentions: chains": scores(of_gold(links), of_gold(chain[h] or -n - 1 for n, h in enumerate(heads))),
        "Found mentions: equal strings": scores(key, {(documents[name.row], name.row): name.words for name in names}),
        "Found mentions: chains": scores(key, {(documents[row], row): chain[row] for row in chained}),
    }


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with source/ and gold.tab")
    parser.add_argument("--output", type=Path, help="a lasting folder for the cache; without it, a temporary one")
    args = parser.parse_args()
    columns = (*NEEDS, *COLUMNS["chains"])
    layers = layers_for(unlabelled(args.corpus / "source"), columns)
    with TemporaryDirectory() as temporary:
        cache = Cache(Path(args.output or temporary) / "cache")
        cache.build_all(*layers.values())
        tokens = read_tokens({name: cache.path(stage) for name, stage in layers.items()}, columns)
    results = compare(tokens, read_gold(args.corpus / "gold.tab"))
    print(format_table("F1", ["", *METRICS, "Mean"], ([name, *values] for name, values in results.items())))


if __name__ == "__main__":
    main()
