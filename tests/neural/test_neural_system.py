import json
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import sluice
from pipeline.corpora import labelled
from pipeline.corpus.reading import read_corpus
from pipeline.corpus.tbf import format_tbf, read_tbf
from pipeline.corpus.writing import write_documents
from pipeline.encoders import span_models
from pipeline.encoders.settings import ENGLISH, MULTILINGUAL
from pipeline.errors import SluiceError
from pipeline.events import graph
from pipeline.events.experiment import Experiment
from pipeline.events.languages import check_transfer
from pipeline.events.scoring import score_mentions
from pipeline.events.studies import Ablation
from pipeline.events.systems import SYSTEMS
from pipeline.events.variants import resolve_system
from pipeline.runtime.cache import SHARD_STORE, Cache
from sluice.cli import main

pytestmark = pytest.mark.usefixtures("small_neural")

MINI_LM = "sentence-transformers/all-MiniLM-L6-v2"
FULL = SYSTEMS["neural"]
STORY = (
    "Rebels {raided|attack#raid} PLACE. Nothing else happened. The {assault|attack#raid} was brief. "
    "The mayor may {step down|end-position/other} soon. A bank {bought|transfer-ownership+transfer-money} two ships."
)
MARKUP = '<doc id="x">\n<post author="{raid|attack}">\nIt is calm.\n</post>\n</doc>'
PLACES = ["Oslo", "Lima", "the port", "a farm", "Cairo", "two towns"]


def stories(*places):
    return {f"story-{place[-3:]}": STORY.replace("PLACE", place) for place in places}


def command(*arguments):
    """What `sluice` exits with, in this process, which has the small network and has imported torch."""
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ended:
        patch.setattr(sys, "argv", ["sluice", *map(str, arguments), "--workers", "1"])
        main()
    return ended.value.code


def as_source(path, texts):
    path.write_text("".join(json.dumps({"id": name, "text": text}) + "\n" for name, text in texts.items()))
    return path


@pytest.fixture(scope="module")
def corpus(tmp_path_factory, write_corpus):
    awkward = {"empty": "", "blank": " \n", "markup": MARKUP}
    return write_corpus(tmp_path_factory.mktemp("neural") / "corpus", stories(*PLACES) | awkward)


@pytest.fixture(scope="module")
def model(corpus, encoder, small_neural):
    """It is trained by the command, and outlives its encoder's folder."""
    copy, folder = shutil.copytree(encoder, corpus.with_name("encoder")), corpus.with_name("model")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(small_neural.network, "epochs", 40)
        assert command("train", corpus, "--system", "neural", "--encoder", copy, "--model", folder) == 0
    shutil.rmtree(copy)
    return folder


@pytest.fixture
def news(tmp_path):
    return as_source(tmp_path / "news.jsonl", {"news": "😀 Rebels raided Oslo. A bank bought two ships.", "none": ""})


@pytest.fixture
def set_network(monkeypatch, small_neural):
    return lambda **keys: monkeypatch.setitem(
        SYSTEMS, "neural", replace(small_neural, network=small_neural.network | keys)
    )


def test_it_learns_spans_double_tags_realis_and_hoppers(corpus, tmp_path, write_corpus, set_network):
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(MINI_LM, "config.json")
    except OSError:
        pytest.skip("the hub cannot be reached")
    set_network(width=96, epochs=60)
    dev, test = (write_corpus(tmp_path / place, stories(place)) for place in ("Quito", "Perth"))
    model = sluice.train(corpus, model=tmp_path / "model", system="neural", encoder=MINI_LM, dev=dev, workers=1)
    [gold] = read_corpus(test)
    [found] = sluice.extract(as_source(tmp_path / "in.jsonl", {gold.id: gold.text}), model=model, workers=1)
    assert {(m.spans, m.type, m.realis) for m in found.mentions} == {(m.spans, m.type, m.realis) for m in gold.mentions}
    assert [m.text for m in found.mentions if m.hopper == "H1"] == ["raided", "assault"]
    assert score_mentions({gold.id: gold.mentions}, {gold.id: found.mentions}).exact.f1 == 100


def test_a_threshold_keeps_the_confident(model, news, tmp_path):
    everything, nothing = sluice.extract(news, model=model, threshold=0, workers=1)
    assert everything.mentions and not nothing.mentions
    assert all(everything.text[slice(*m.spans[0])] == m.text and m.realis and m.hopper for m in everything.mentions)
    best = max(mention.confidence for mention in everything.mentions)
    assert command("extract", news, "--model", model, "--threshold", best, "--out", tmp_path / "out.tbf") == 0
    kept = [mention.spans for mention in read_tbf(tmp_path / "out.tbf")["news"]]
    assert kept == [mention.spans for mention in everything.mentions if mention.confidence == best]


def test_given_nuggets_are_kept_even_in_markup_or_of_a_new_type(model, corpus, tmp_path):
    documents = read_corpus(corpus)
    given = {each.id: [m._replace(hopper=None) for m in each.mentions] for each in documents}
    given["story-slo"][0] = given["story-slo"][0]._replace(type="Weather_Storm", realis="Generic")
    (nuggets := tmp_path / "given.tbf").write_text(format_tbf(given, run="gold"))
    source = as_source(tmp_path / "in.jsonl", {each.id: each.text for each in documents})
    assert command("extract", source, "--model", model, "--nuggets", nuggets, "--out", tmp_path / "out.tbf") == 0
    before, after = (
        {(name, m.spans, m.type, m.realis) for name, own in read_tbf(path).items() for m in own}
        for path in (nuggets, tmp_path / "out.tbf")
    )
    assert before == after
    assert "markup" in {name for name, *_ in after}


@pytest.mark.parametrize("text", ["", "<doc></doc>", "\u200b", "Go"])
def test_input_with_hardly_any_text(model, tmp_path, text):
    [document] = sluice.extract(as_source(tmp_path / "in.jsonl", {"a": text}), model=model, threshold=1, workers=1)
    assert (document.text, document.mentions) == (text, ())


def test_any_number_of_workers_gives_the_same_bytes(model, tmp_path):
    source = as_source(tmp_path / "in.jsonl", {f"d{number}": f"Rebels raided {number} farms." for number in range(70)})
    for workers in (1, 2):
        sluice.extract(
            source, model=model, threshold=0, out=tmp_path / f"{workers}.tbf", workers=workers, cache=tmp_path / "cache"
        )
        assert len(list(tmp_path.glob("cache/extract/*/*.parquet"))) > 1
        for kind in ("extract", SHARD_STORE):
            shutil.rmtree(tmp_path / "cache" / kind)
    assert (tmp_path / "1.tbf").read_bytes() == (tmp_path / "2.tbf").read_bytes()
    assert any(read_tbf(tmp_path / "1.tbf").values())


@pytest.mark.parametrize("name", ["network/0.safetensors", "encoder/model.safetensors", "encoder/tokenizer.json"])
def test_a_damaged_model_is_named(model, news, tmp_path, name):
    copy = shutil.copytree(model, tmp_path / "copy")
    (copy / name).write_bytes((copy / name).read_bytes()[:-9])
    message = command("extract", news, "--model", copy, "--out", tmp_path / "out.tbf")
    assert message.startswith(f"{copy / name}: is missing or damaged")


def test_without_the_extra_the_message_gives_the_install_command(model, corpus, news, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    assert 'pip install ".[neural]"' in command("train", corpus, "--system", "neural", "--model", tmp_path / "model")
    assert 'pip install ".[neural]"' in command("extract", news, "--model", model, "--out", tmp_path / "out.tbf")


@pytest.mark.parametrize("tuned", [False, True])
def test_an_interrupted_stage_resumes_to_the_same_bytes(
    corpus, encoder, tmp_path, set_network, monkeypatch, contents, tuned
):
    set_network(members=2, tuned=tuned)
    system, cache = resolve_system("neural", {}, encoder=str(encoder)), Cache(tmp_path)
    stage, save, saved = graph.train(labelled(corpus, label=""), system, 0)["network"], span_models.save_tensors, []

    def save_then_stop(path, tensors):
        save(path, tensors)
        if "checkpoints" in path.parts:
            saved.append(path.stem)
            if len(saved) == 3:
                raise KeyboardInterrupt

    monkeypatch.setattr(span_models, "save_tensors", save_then_stop)
    with pytest.raises(KeyboardInterrupt):
        cache.build_all(stage)
    cache.build_all(stage)
    assert saved == ["0", "0", "1", "1"]
    assert not list(tmp_path.glob("checkpoints/*"))
    resumed = contents(cache.path(stage))
    cache.build(stage, force=True)
    assert (contents(cache.path(stage)), len(saved)) == (resumed, 8)


def test_a_tuned_encoder_is_stored_and_extracts(corpus, encoder, tmp_path, set_network):
    set_network(tuned=True)
    model = sluice.train(corpus, model=tmp_path / "model", system="neural", encoder=encoder, workers=1)
    [(network, _)] = span_models.load_members(model / "network", model / "encoder")
    tuned, first = (
        each.model.embeddings.LayerNorm.bias for each in (network.encoder, span_models.load_encoder(encoder))
    )
    assert not tuned.equal(first)
    given = {each.id: each.mentions for each in read_corpus(corpus)}
    (nuggets := tmp_path / "given.tbf").write_text(format_tbf(given, run="gold"))
    source = as_source(tmp_path / "in.jsonl", {each.id: each.text for each in read_corpus(corpus)})
    found = sluice.extract(source, model=model, nuggets=nuggets, workers=1)
    assert [bool(mention.hopper) for each in found for mention in each.mentions] == [True] * 31


def test_one_document_without_realis(corpus, encoder, tmp_path, caplog):
    story = next(each for each in read_corpus(corpus) if each.id == "story-slo")
    story = replace(story, mentions=tuple(mention._replace(realis=None) for mention in story.mentions))
    write_documents([story], tmp_path / "one.jsonl")
    model = sluice.train(tmp_path / "one.jsonl", model=tmp_path / "model", system="neural", encoder=encoder, workers=1)
    assert "gives no confidences" in caplog.text
    (nuggets := tmp_path / "given.tbf").write_text(format_tbf({story.id: story.mentions}, run="gold"))
    [found] = sluice.extract(tmp_path / "one.jsonl", model=model, nuggets=nuggets, workers=1)
    assert len(found.mentions) == 5 and all(mention.hopper for mention in found.mentions)
    assert not any(m.realis for m in sluice.extract(tmp_path / "one.jsonl", model=model, workers=1)[0].mentions)


@pytest.mark.parametrize("role", ["corpus", "dev"])
def test_nuggets_only_in_markup_are_refused(corpus, encoder, tmp_path, write_corpus, role):
    corpora = {"corpus": corpus, role: write_corpus(tmp_path / "bad", {"bad": MARKUP.replace("calm", "quiet")})}
    with pytest.raises(SluiceError, match=f"No nugget of (the |--){role} covers"):
        sluice.train(**corpora, model=tmp_path / "model", system="neural", encoder=encoder, workers=1)


def test_the_language_chooses_the_encoder():
    pairs = [("en", "en"), ("en", "es"), ("zh", "zh")]
    chosen = [resolve_system("neural", {}, own, used_on=other).network["encoder"] for own, other in pairs]
    assert chosen == [ENGLISH, MULTILINGUAL, MULTILINGUAL]
    check_transfer(resolve_system("neural", {}, "zh"), "zh", "en")
    with pytest.raises(SluiceError, match="--encoder is for the neural systems"):
        resolve_system("linear", {}, encoder=MINI_LM)


@pytest.mark.parametrize("name", [ENGLISH, "roberta-base", MINI_LM, "/models/bert-base-cased/"])
def test_an_english_encoder_is_not_used_on_another_language(name):
    with pytest.raises(SluiceError, match=r"cannot read es \(Spanish\)"):
        check_transfer(resolve_system("neural", {}, encoder=name), "en", "es")


def test_a_model_reads_another_language(model, tmp_path):
    source = as_source(tmp_path / "in.jsonl", {"a": "Los rebeldes asaltaron Oslo. Un banco compró dos barcos."})
    [document] = sluice.extract(source, model=model, language="es", threshold=0, workers=1)
    assert document.language == "es" and document.mentions


def test_ablation_is_refused(corpus):
    experiment = Experiment(labelled(corpus, label=""), None, [resolve_system("neural", {})])
    with pytest.raises(SluiceError, match="learns all decisions at once"):
        _ = Ablation(experiment, 1, []).counts


def test_luigi_reports_and_accepts_it_on_folds_and_another_language(
    corpus, encoder, tmp_path, write_corpus, run, monkeypatch
):
    """The stages that need torch are built here first, since each of Luigi's processes would import it anew."""
    monkeypatch.setitem(SYSTEMS, "neural", FULL)
    keys = {"base": "neural", "network.encoder": str(encoder), "network.members": "1", "network.width": "16"}
    keys |= {"network.epochs": "2", "network.least_steps": "1", "network.device": "cpu"}
    spanish = write_corpus(tmp_path / "es", {"uno": "Los rebeldes {asaltaron|attack} Oslo."})
    options = {"corpus": corpus, "test_corpus": spanish, "test_language": "es", "systems": "tiny", "folds": 2}
    sections = {"system.tiny": keys, "RunTAC2015": options, "suite.tiny": options}
    lines = (f"[{name}]\n" + "".join(f"{k} = {v}\n" for k, v in own.items()) for name, own in sections.items())
    (tmp_path / "luigi.cfg").write_text("".join(lines))
    test = labelled(spanish, label="", language="es", role="evaluation")
    experiment = Experiment(labelled(corpus, label=""), test, [resolve_system("tiny", {"tiny": keys})], folds=2)
    Cache(tmp_path / "output" / "cache").build_all(*experiment.score_stages, *experiment.models.values())

    result = run("luigi", "--module", "tasks", "RunTAC2015", "--workers", 1, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    report = (tmp_path / Path(result.stdout.splitlines()[-1]) / "report.html").read_text()
    assert "100 less the held-out F1" in report
    result = run("luigi", "--module", "tasks", "NightlyRegression", "--accept", "--workers", 1, cwd=tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "tiny" in (tmp_path / "baseline.json").read_text()
