"""How often the subject, object, place and time of a gold nugget overlap one of its annotated arguments.

python -m benchmarks.accuracy.phrases CORPUS --cache DIR
"""

from argparse import ArgumentParser
from collections import Counter
from pathlib import Path

from pipeline.annotation.layers import layers_for
from pipeline.annotation.reading import read_tokens
from pipeline.corpora import labelled
from pipeline.corpus.reading import read_corpus
from pipeline.events.alignment import align, in_text_order
from pipeline.runtime.cache import Cache
from pipeline.sheets.phrases import COLUMNS, phrases_of

ROLES = {"place": "Place", "time": "Time"}  # CASIE's names for them


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="A corpus whose arguments are fillers, such as CASIE's own files.")
    parser.add_argument("--cache", type=Path, default=Path("output/cache"))
    args = parser.parse_args()

    cache, layers = Cache(args.cache), layers_for(labelled(args.corpus, label="phrases"), COLUMNS)
    cache.build_all(*layers.values())
    documents = read_corpus(args.corpus)
    found = in_text_order({document.id: document.mentions for document in documents})
    spans = {(document.id, filler.id): filler.span for document in documents for filler in document.fillers}
    tokens = read_tokens({name: cache.path(layer) for name, layer in layers.items()}, COLUMNS)
    gold = Counter(argument.role for _, mention in found for argument in mention.arguments)

    print(f"{len(documents)} documents, {len(found):,} nuggets, {gold.total():,} arguments")
    print("| Column | Filled | Of those, overlap an argument | Overlap one of that role | Of that role, overlapped |")
    covered = set()
    for slot, (first, last) in phrases_of(align(tokens, found)).items():
        overlaps = [
            [(row, each) for each in mention.arguments if _overlap(spans[doc_id, each.target], (begin, end))]
            for row, ((doc_id, mention), begin, end) in enumerate(zip(found, first.begin, last.end, strict=True))
        ]
        covered.update(*overlaps)
        filled, own = first.exists.sum(), [sum(each.role == ROLES.get(slot) for _, each in row) for row in overlaps]
        shares = [filled / len(found), sum(map(bool, overlaps)) / filled]
        shares += [sum(map(bool, own)) / filled, sum(own) / gold[ROLES[slot]]] if slot in ROLES else []
        print(f"| {slot} |", *(f"{share:.1%} |" for share in shares))
    print(f"Some column overlaps {len(covered) / gold.total():.1%} of the arguments.")


def _overlap(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one[0] < other[1] and other[0] < one[1]


if __name__ == "__main__":
    main()
