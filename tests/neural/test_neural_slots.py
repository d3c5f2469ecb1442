import json
import shutil

import numpy as np
import pytest

from learners.encoder.entailment import Entailment
from learners.encoder.windows import Text
from pipeline.encoders.hub import load_answerer
from pipeline.errors import SluiceError
from pipeline.runtime.cache import Cache
from pipeline.slots import graph, jobs
from pipeline.slots.claims import read_claims
from pipeline.slots.corpora import in_notation
from pipeline.slots.inventory import SLOTS
from pipeline.slots.systems import slot_system
from pipeline.slots.verdicts import read_verdicts

TRAIN = "= d{0}\n[Ana{0}|P] married [Tom|P] and met [Eva{0}|P] of [Acme|O]. :: 1 spouse 2; 3 employee_or_member_of 4\n"
TEST = "= t\n[Eva|P] was born in [Lima|C], and her son [Max|P] married [Ida|P]. :: 1 city_of_birth 2; 3 spouse 4\n"


@pytest.fixture(scope="module")
def answerer(encoder, tmp_path_factory):
    """The folder of a tiny T5 with random weights."""
    import torch
    from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration

    AutoTokenizer.from_pretrained(encoder).save_pretrained(folder := tmp_path_factory.mktemp("answerer"))
    sizes = {"d_model": 16, "d_kv": 8, "d_ff": 16, "num_layers": 2, "num_heads": 2}
    torch.manual_seed(0)
    config = T5Config(vocab_size=500, decoder_start_token_id=1, feed_forward_proj="gated-gelu", **sizes)
    T5ForConditionalGeneration(config).save_pretrained(folder)
    return folder


def corpus(folder, text):
    folder.mkdir()
    (folder / "stories.txt").write_text(text)
    return in_notation(folder)


def test_a_question_reads_the_same_in_any_batch_and_at_any_length(answerer):
    network = Entailment(*load_answerer(answerer), in_int8=False)
    asked = [Text("a </s> b " * size, np.arange(5), np.arange(5) + 1) for size in (300, 1, 4)]
    together, alone = network(asked), network(asked[1:2])
    for name, vectors in together.items():
        assert np.isfinite(vectors).all()
        assert np.allclose(vectors[1], alone[name][0], atol=1e-4)


def test_a_model_judges_slots_that_it_never_saw_and_needs_only_its_folder(answerer, tmp_path, monkeypatch):
    train = corpus(tmp_path / "train", "".join(map(TRAIN.format, range(12))))
    test, cache, model = corpus(tmp_path / "test", TEST), Cache(tmp_path / "cache"), tmp_path / "model"
    system = slot_system("neural", encoder=str(shutil.copytree(answerer, tmp_path / "own")))
    jobs.train_model(train, system, model, cache)
    cache.build_all(unseen := graph.judge_unseen(train, test, system, 0, 1))
    shutil.rmtree(tmp_path / "own")

    found, claims = jobs.judge(test, model, cache), read_claims(cache.path(test))
    left_out = read_verdicts(cache.path(unseen))
    assert {claim.slot for claim in claims} == {"per:spouse", "per:city_of_birth"}
    for claim in claims:
        assert 0 <= found[claim.id][1] <= 1
        assert (found[claim.id] == left_out[claim.id][:2]) == (claim.slot == "per:city_of_birth")

    assert "questions" in json.loads((model / "model.json").read_text())["fingerprints"]
    monkeypatch.setitem(SLOTS, "per:spouse", SLOTS["per:spouse"]._replace(words="{subject} wed {filler}."))
    with pytest.raises(SluiceError, match="questions has changed"):
        jobs.judge(test, model, cache)


def test_an_encoder_that_cannot_answer_is_refused(encoder):
    with pytest.raises(SluiceError, match="need one with a decoder"):
        load_answerer(encoder)
