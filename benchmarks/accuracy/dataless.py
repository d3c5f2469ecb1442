"""The scores of msep in each space and with each kind of vector, on a folder with source/ and gold.tbf."""

from argparse import ArgumentParser
from dataclasses import replace
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from evaluation.tables import format_table
from pipeline.corpora import unlabelled
from pipeline.corpus.tbf import read_tbf
from pipeline.corpus.type_lists import read_type_list
from pipeline.events.extracting import extract_events
from pipeline.events.model_graph import fitted
from pipeline.events.scoring import score_mentions
from pipeline.events.system import CHOICES, DEFAULT_ONTOLOGY
from pipeline.events.variants import resolve_system
from pipeline.runtime.cache import Cache


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--ontology", default=DEFAULT_ONTOLOGY)
    parser.add_argument("--types", type=Path, help="score only these types")
    parser.add_argument("--hoppers", action="store_true", help="keep the gold nuggets, and score the hoppers")
    parser.add_argument("--cache", type=Path, help="a lasting cache; without it, a temporary one")
    args = parser.parse_args()
    gold, types = args.corpus / "gold.tbf", read_type_list(args.types) if args.types else None
    documents, rows = unlabelled(args.corpus / "source", nuggets=gold if args.hoppers else None), []
    decision = "hoppers" if args.hoppers else "nuggets"
    with TemporaryDirectory() as temporary:
        cache = Cache(args.cache or Path(temporary))
        for space, vector in product(CHOICES["space"], CHOICES["vector"]):
            keys = {"base": "msep", f"{decision}.space": space, f"{decision}.vector": vector}
            system = replace(resolve_system("variant", {"variant": keys}), ontology=args.ontology)
            cache.build_all(model := replace(fitted(system), derived_resource=False))
            found = {each.id: each.mentions for each in extract_events(documents, cache.path(model), cache)}
            scores = score_mentions(read_tbf(gold), found, types=types).to_json()
            typed = scores["nugget"]["mention_type"]["micro"]
            rows.append([space, vector, *([scores["coref_average"]] if args.hoppers else typed.values())])
    measures = ["Average F1"] if args.hoppers else ["Type P", "R", "F1"]
    print(format_table(f"msep, {decision}", ["Space", "Vector", *measures], rows))


if __name__ == "__main__":
    main()
