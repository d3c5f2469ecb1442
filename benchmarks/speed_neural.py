"""`sluice extract` with a neural model beside transformers' pipeline, on all cores with no cache, start-up included."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterable
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import program, run
from benchmarks.enlarging import with_copies
from evaluation.tables import format_table
from pipeline.corpus.document import Document
from pipeline.corpus.reading import read_corpus
from pipeline.corpus.tbf import read_tbf
from pipeline.errors import SluiceError
from pipeline.events.manifest import read_manifest
from pipeline.events.scoring import score_mentions

PEER = (sys.executable, "-m", "benchmarks.peer_pipeline")


def compare(gold: list[Document], model: Path, peer: Path, folder: Path, *, size: int, trial: int) -> str:
    """The peer's unit and batch size are chosen on `trial` documents first, which is not counted."""
    network, gold = read_manifest(model)["system"]["network"], gold[:size]
    best = json.loads(run([*PEER, _written(gold[:trial], folder / "trial.jsonl"), peer]).stdout)
    source, out = _written(islice(with_copies(gold), size), folder / "documents.jsonl"), folder / "events.tbf"
    commands: dict[str, list[object]] = {
        f"sluice extract, {_encoder(model / 'encoder')}, int8 {'on' if network['int8'] else 'off'}": [
            *(program("sluice"), "extract", source, "--model", model)
        ],
        f"Pipeline, {_encoder(peer)}, {best['unit']} by {best['batch']}": [
            *(*PEER, source, peer, "--unit", best["unit"], "--batch", best["batch"])
        ],
    }
    rows, seconds = [], []
    for name, command in commands.items():
        out.unlink(missing_ok=True)
        finished, found = run([*command, "--out", out]), read_tbf(out)
        scores = score_mentions({each.id: each.mentions for each in gold}, {each.id: found[each.id] for each in gold})
        rows.append([name, finished.seconds, finished.megabytes, scores.micro("mention_type").f1, scores.exact.f1])
        seconds.append(finished.seconds)
    title = f"{size} documents, of which {len(gold)} are originals and are scored. The pipeline finds only nuggets"
    table = format_table(title, ["Run", "Seconds", "Peak MB", "Type F1", "Exact F1"], rows)
    return f"{table}\n\nSluice is {seconds[1] / seconds[0]:.2f} times as fast."


def _written(documents: Iterable[Document], path: Path) -> Path:
    path.write_text("".join(json.dumps({"id": each.id, "text": each.text}) + "\n" for each in documents))
    return path


def _encoder(folder: Path) -> str:
    """Shown on both sides, since Sluice may keep fewer layers than the peer."""
    config = json.loads((folder / "config.json").read_bytes())
    return f"{config['model_type']} of {config.get('num_hidden_layers')} layers by {config.get('hidden_size')}"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="labelled documents that neither side has learned from")
    parser.add_argument("model", type=Path, help="from `sluice train --system neural`")
    parser.add_argument("peer", type=Path, help="from `peer_tokens --save`, with the same encoder")
    parser.add_argument("--documents", type=int, help="how many to read; beyond the corpus, they are copies")
    parser.add_argument("--trial", type=int, default=4, help="how many choose the peer's unit and batch size")
    args = parser.parse_args()
    try:
        gold = read_corpus(args.corpus, role="evaluation")
        with TemporaryDirectory() as folder:
            paths = args.model.resolve(), args.peer.resolve(), Path(folder)
            print(compare(gold, *paths, size=args.documents or len(gold), trial=args.trial))
    except SluiceError as error:
        raise SystemExit(str(error)) from None


if __name__ == "__main__":
    main()
