"""Every feature, through each interface that offers it."""

from benchmarks.speed import models
from benchmarks.speed.inputs import dumps, entities, events, slots, text_files, texts
from benchmarks.speed.interfaces import Case, cli, luigi, peer, python, verb
from benchmarks.speed.scoring import NUGGETS, f1_of_folds, f1_of_nuggets, f1_of_peer_folds

CORPUS, GOLD, LINES, FILES = events / "corpus", events / "gold.tbf", texts / "texts.jsonl", text_files / "source"
ENTITIES, KB = entities / "corpus", models.knowledge_base
RUN, QUERIES = slots / "runs/all.tsv", slots / "queries.xml"
SCORED = {"out": NUGGETS, "f1": f1_of_nuggets}

EXPERIMENT = luigi("RunTAC2015", corpus=CORPUS, systems="linear", f1=f1_of_folds)
ACCEPT = luigi("NightlyRegression", corpus=CORPUS, systems="linear", accept=True)
# Luigi extracts from a test corpus, with what it has learned from the sample.
DECODE = luigi("Decode", test_corpus=CORPUS, folds=0, after=luigi("Train"))
SCRIPT = peer("tagger", "tag", LINES, models.script_model / "crfsuite", NUGGETS, f1=f1_of_nuggets)
TRANSFORMERS = peer(
    "neural_tagger", LINES, models.transformers_model, settings=models.transformers_settings / "fastest.json", **SCORED
)

CASES = [
    Case("help", [luigi("RunTAC2015", "--help"), cli("", "--help"), python("")]),
    Case("experiment", [EXPERIMENT], peer("folds", CORPUS, json=True, f1=f1_of_peer_folds), smallest=5),
    Case("experiment-again", [luigi("RunTAC2015", corpus=CORPUS, systems="linear", after=EXPERIMENT)], smallest=5),
    Case("train", [luigi("Train", corpus=CORPUS), *verb("train", CORPUS, model="model")]),
    Case("extract-linear", [DECODE, *verb("extract", LINES, model=models.linear_model, **SCORED)], SCRIPT),
    Case("extract-default", verb("extract", FILES, out="events.csv"), peer("spacy_alone", FILES)),
    Case("extract-msep", [
        luigi("Decode", test_corpus=CORPUS, folds=0, system="msep"),
        *verb("extract", FILES, system="msep", out="events.csv"),
    ]),
    Case("score", [luigi("Score", test_corpus=CORPUS, folds=0, after=DECODE), *verb("score", GOLD, events / "a.tbf")]),
    Case("compare", verb("compare", GOLD, events / "a.tbf", events / "b.tbf")),
    Case("convert", verb("convert", CORPUS, out="corpus.jsonl")),
    Case("check", [luigi("Ingest", corpus=CORPUS), *verb("check", CORPUS)]),
    Case("nightly-accept", [ACCEPT], smallest=5),
    Case("nightly-again", [luigi("NightlyRegression", corpus=CORPUS, systems="linear", after=ACCEPT)], smallest=5),
    Case("entities-kb", verb("entities kb", dumps, out="kb", vectors=False)),
    Case("entities-train", verb("entities train", ENTITIES, kb=KB, model="model"), smallest=5),
    Case("entities-extract", verb("entities extract", FILES, kb=KB, model=models.entity_model, out="entities.tab")),
    Case("entities-score", verb("entities score", entities / "corpus/gold.tab", entities / "system.tab"), smallest=5),
    Case("entities-experiment", [luigi("RunEDL", corpus=ENTITIES, kb=KB, systems="linear")], smallest=5),
    Case("slots-train", verb("slots train", slots, model="model"), smallest=20),
    Case("slots-filter", verb(
        "slots filter", RUN, queries=QUERIES, source=slots / "source", model=models.slot_model, out="kept.tsv"
    )),
    Case("slots-score", verb("slots score", RUN, queries=QUERIES, assessments=slots / "assessments.tsv")),
    Case("slots-experiment", [luigi("RunSFV", corpus=slots, systems="linear")], smallest=20),
    Case("neural-default", verb("extract", FILES, system="neural", out="events.csv"), opt_in=True),
    Case("neural-extract", verb("extract", LINES, model=models.neural_model, **SCORED), TRANSFORMERS, opt_in=True),
    Case("neural-train", [
        luigi("Train", corpus=CORPUS, system="neural"),
        *verb("train", CORPUS, system="neural", model="model"),
    ], opt_in=True),
]  # fmt: skip

# These fetch resources, fit the extractors that need no corpus and compile kernels, once for each version of the code.
WARM_UPS = [
    luigi("FetchResources"),
    luigi("RunTAC2015", systems="linear", folds=2),
    luigi("RunEDL", systems="linear", language="en", folds=2),
    luigi("RunSFV", systems="linear", folds=2),
    cli("extract", LINES, system="msep", out="events.csv", cache="output/cache"),
]
