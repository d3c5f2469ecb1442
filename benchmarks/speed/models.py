"""The models that the cases read with, ours and the peers'. Each learns from a whole `train` split."""

from pathlib import Path

from benchmarks.commands import peer, program, run
from benchmarks.speed.inputs import GUM, KNOWLEDGENET, texts
from benchmarks.speed.prepared import Prepared
from benchmarks.speed.workbench import Workbench
from pipeline.encoders.settings import ENGLISH

SLUICE = program("sluice")
TRIAL = 4  # the documents on which the neural peer's fastest settings are found


@Prepared
def linear_model(bench: Workbench, out: Path) -> None:
    run([SLUICE, "train", bench.corpus, "--model", out])


@Prepared
def script_model(bench: Workbench, out: Path) -> None:
    run([*peer("tagger"), "train", bench.corpus, out / "crfsuite"])


@Prepared
def neural_model(bench: Workbench, out: Path) -> None:
    run([SLUICE, "train", bench.corpus, "--system", "neural", "--model", out])


@Prepared
def transformers_model(bench: Workbench, out: Path) -> None:
    """From the same encoder as ours."""
    options = "--encoder", ENGLISH, "--epochs", 2, "--rate", 3e-5, "--save", out
    run([*peer("neural_training"), bench.corpus, bench.corpus.with_name("dev"), *options])


@Prepared
def transformers_settings(bench: Workbench, out: Path) -> None:
    trial = run([*peer("neural_tagger"), texts.path(bench, TRIAL) / "texts.jsonl", transformers_model.path(bench)])
    (out / "fastest.json").write_text(trial.stdout)


@Prepared
def knowledge_base(bench: Workbench, out: Path) -> None:
    run([SLUICE, "entities", "kb", bench.corpora / "kb", "--out", out])


@Prepared
def entity_model(bench: Workbench, out: Path) -> None:
    corpus = bench.corpora / GUM / "train"
    run([SLUICE, "entities", "train", corpus, "--kb", knowledge_base.path(bench), "--model", out])


@Prepared
def slot_model(bench: Workbench, out: Path) -> None:
    run([SLUICE, "slots", "train", bench.corpora / KNOWLEDGENET / "train", "--model", out])
