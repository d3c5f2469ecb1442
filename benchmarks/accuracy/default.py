"""The default extractor's scores on a folder with source/ and gold.tbf, before and after simulated corrections."""

from argparse import ArgumentParser
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from evaluation.calibration import calibration_error, reliability
from evaluation.tables import format_table
from pipeline.corpora import unlabelled
from pipeline.corpus.document import Document, Mention
from pipeline.corpus.ontology import type_key
from pipeline.corpus.tables import mention_table, mentions_in
from pipeline.corpus.tbf import read_tbf
from pipeline.corpus.type_lists import read_type_list
from pipeline.events import graph, model_graph
from pipeline.events.alignment import in_text_order
from pipeline.events.confidence import are_right, scores_of
from pipeline.events.default.jobs import train_from_corrections
from pipeline.events.extracting import extract_events
from pipeline.events.jobs import dataless_variant, fitted_model
from pipeline.events.scoring import score_mentions
from pipeline.ingest import write_shards
from pipeline.ontologies.ingest import COUNTEREXAMPLES
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table, write_table
from pipeline.runtime.stage import Stage

Mark = tuple[Mention | None, Mention | None]
"""A row as it was and as it should be. A wrong row has only the first, and an added one only the second."""


def marks_on(found: Sequence[Mention], gold: Sequence[Mention]) -> Iterator[Mark]:
    """An analyst reads a document from the top, judges each row, and adds each event that no row touches."""
    marks: list[Mark] = []
    left = list(gold)
    for row in found:
        (begin, end), *_ = row.spans
        touched = [each for each in left if each.spans[0][0] < end and begin < each.spans[-1][1]]
        match = max(touched, key=lambda each: type_key(each.type) == type_key(row.type), default=None)
        marks.append((row, match))
        left = [each for each in left if each is not match]
    marks += [(None, each) for each in left]
    return iter(sorted(marks, key=lambda mark: next(filter(None, mark)).spans))


def ingest_marks(out: Path, *, documents: list[tuple[str, str, list[Mark]]]) -> None:
    """What the reader of a sheet would make of these marks."""
    corpus, wrong = [], {}
    for doc_id, text, marks in documents:
        right = (new._replace(id=f"E{number}") for number, (_, new) in enumerate(marks) if new)
        corpus.append(Document(doc_id, text, mentions=tuple(right)))
        wrong[doc_id] = [old for old, new in marks if old and (not new or type_key(old.type) != type_key(new.type))]
    write_shards(out, corpus)
    write_table(out / COUNTEREXAMPLES, mention_table(wrong))


def corrections(read: Iterator[Document], gold: Mapping[str, Sequence[Mention]], count: int) -> Stage:
    """The first `count` rows of the documents, of which those marked right count too."""
    documents = []
    while count and (document := next(read, None)):
        if marks := list(islice(marks_on(document.mentions, gold[document.id]), count)):
            documents.append((document.id, document.text, marks))
            count -= len(marks)
    return Stage("ingest", "corrections", "benchmarks.accuracy.default:ingest_marks", settings={"documents": documents})


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--system")
    parser.add_argument("--ontology")
    parser.add_argument("--types", type=Path, help="score only these types")
    parser.add_argument("--hoppers", action="store_true", help="keep the gold nuggets, and score the hoppers")
    parser.add_argument("--correct", type=Path, help="another such folder, on which corrections are simulated")
    parser.add_argument("--rows", type=int, nargs="+", default=[10, 100], help="how many are marked")
    parser.add_argument("--draws", type=int, default=3)
    parser.add_argument("--cache", type=Path, help="a lasting cache; without it, a temporary one")
    args = parser.parse_args()
    gold, types = read_tbf(args.corpus / "gold.tbf"), read_type_list(args.types) if args.types else None
    source = unlabelled(args.corpus / "source", nuggets=args.corpus / "gold.tbf" if args.hoppers else None)
    system = dataless_variant(args.system, args.ontology)

    def scored(label: str, model: Path) -> list[str | float]:
        """With an encoder, the documents are read once for all the models."""
        stage = model_graph.extract(source, model)
        stage = replace(
            stage, inputs={**stage.inputs, "layers": graph.shards_of(graph.decoding_layers(source, system))}
        )
        cache.build_all(stage)
        found = mentions_in(read_table(cache.path(stage)), gold)
        scores = score_mentions(gold, found, types=types).to_json()
        keys, golds = set(map(type_key, types or ())), in_text_order(gold)
        rows = [row for row in in_text_order(found) if not keys or type_key(row[1].type) in keys]
        error = calibration_error(reliability(scores_of(rows), are_right(rows, golds))) or 0
        return [label, *scores["nugget"]["mention_type"]["micro"].values(), scores["coref_average"], 100 * error]

    with TemporaryDirectory() as temporary:
        cache, folder = Cache(args.cache or Path(temporary) / "cache"), Path(temporary) / "model"
        table = [scored("none", start := fitted_model(system, cache))]
        for draw in range(args.draws if args.correct else 0):
            files = sorted((args.correct / "source").iterdir())
            Random(draw).shuffle(files)
            for count in args.rows:
                read = (extract_events(unlabelled(file), start, cache)[0] for file in files)
                marked = corrections(read, read_tbf(args.correct / "gold.tbf"), count)
                train_from_corrections(marked, args.system, args.ontology, folder, cache)
                table.append(scored(f"{count}, draw {draw + 1}", folder))
    print(format_table(system.name, ["Marked rows", "Type P", "R", "F1", "Hoppers", "ECE, %"], table))


if __name__ == "__main__":
    main()
