"""A stored `linear` model on new documents, by the command and by the Python call, start-up included."""

import json
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from benchmarks.commands import folder_of, program, run
from benchmarks.enlarging import with_copies
from benchmarks.workbench import Workbench
from evaluation.tables import format_table
from pipeline.corpus.document import Document
from pipeline.corpus.reading import read_corpus
from pipeline.corpus.tbf import read_tbf
from pipeline.events.scoring import score_mentions

COMPARED = 200  # the size at which the peer runs too
SIZES = (1, COMPARED, 2000)
CALL = "import sys, sluice; sluice.extract(sys.argv[1], model=sys.argv[2], out=sys.argv[3])"
PEER = (sys.executable, "-m", "benchmarks.peer_tagger")


def extract(bench: Workbench) -> str:
    documents = read_corpus(bench.held_out or bench.corpus, role="evaluation" if bench.held_out else "training")
    rows = [row for size in SIZES for row in _rows(bench, documents, size)]
    scored = f"{min(len(documents), COMPARED)} held-out originals" if bench.held_out else "nothing: none is held out"
    title = f"Extraction; beyond {len(documents)}, documents are copies. The peer finds only nuggets. F1 is on {scored}"
    return format_table(title, ["Run", "Documents", "Seconds", "Peak MB", "Type F1"], rows)


def _rows(bench: Workbench, documents: list[Document], size: int) -> Iterator[list[object]]:
    source, out = bench.folder / "documents.jsonl", bench.folder / "events.tbf"
    lines = (json.dumps({"id": each.id, "text": each.text}) + "\n" for each in islice(with_copies(documents), size))
    source.write_text("".join(lines))
    model = folder_of(bench.linear_run) / "linear" / "model"
    commands: dict[str, list[object]] = {
        "sluice extract": [program("sluice"), "extract", source, "--model", model, "--out", out],
        "sluice.extract()": [sys.executable, "-c", CALL, source, model, out],
    }
    if size == COMPARED:
        run([*PEER, "train", bench.corpus, crf := bench.folder / "peer.crfsuite"])
        commands["Peer"] = [*PEER, "tag", source, crf, out]
    for name, command in commands.items():
        out.unlink(missing_ok=True)
        finished = run(command)
        f1 = _type_f1(documents[:size], out) if bench.held_out and size == COMPARED else None
        yield [name, size, finished.seconds, finished.megabytes, f1]


def _type_f1(gold: list[Document], out: Path) -> float:
    return score_mentions({each.id: each.mentions for each in gold}, read_tbf(out)).micro("mention_type").f1
