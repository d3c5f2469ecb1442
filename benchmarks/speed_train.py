"""`sluice train` on a corpus, and on ten times that."""

from itertools import islice

from benchmarks.commands import program, run
from benchmarks.enlarging import with_copies
from benchmarks.workbench import Workbench
from evaluation.tables import format_table
from pipeline.corpus.reading import read_corpus
from pipeline.corpus.writing import write_documents


def train(bench: Workbench) -> str:
    documents, file, rows = read_corpus(bench.corpus), bench.folder / "training.jsonl", []
    for size in (len(documents), 10 * len(documents)):
        write_documents(islice(with_copies(documents), size), file)
        finished = run([program("sluice"), "train", file, "--model", bench.folder / "model"])
        rows.append([size, finished.seconds, finished.megabytes])
    return format_table("Training linear; the larger corpus is copies", ["Documents", "Seconds", "Peak MB"], rows)
