import json
import re
import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file

from learners.encoder.windows import Text
from pipeline.encoders import stages
from pipeline.encoders.fetching import fetch_encoder
from pipeline.encoders.loading import load_encoder, prepare
from pipeline.errors import SluiceError

WEIGHTS = "model.safetensors"


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)


@pytest.fixture
def folder(encoder, tmp_path):
    return shutil.copytree(encoder, tmp_path / "mine")


def configure(folder, **keys):
    (folder / "config.json").write_text(json.dumps(json.loads((folder / "config.json").read_text()) | keys))


def pickled(folder):
    torch.save(load_file(folder / WEIGHTS), folder / "pytorch_model.bin")
    (folder / WEIGHTS).unlink()


def with_named_pickle(folder):
    pickled(folder)
    (folder / "pytorch_model.bin").rename(folder / "adapter_model.bin")
    configure(folder, transformers_weights="adapter_model.bin")


def with_own_code(folder):
    (folder / "mine.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    configure(folder, model_type="mine", auto_map={"AutoConfig": "mine.Config", "AutoModel": "mine.Model"})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (pickled, "safetensors"),
        (with_named_pickle, "safetensors"),
        (lambda folder: configure(folder, quantization_config={"quant_method": "fp8"}), "quantized"),
        (with_own_code, "custom code"),
        (lambda folder: (folder / WEIGHTS).write_bytes((folder / WEIGHTS).read_bytes()[:5000]), "header"),
        (lambda folder: save_file({"other": torch.zeros(1)}, folder / WEIGHTS), "no weights for"),
        (lambda folder: (folder / "config.json").write_text("{"), "JSON"),
        (lambda folder: [path.unlink() for path in list(folder.glob("tokenizer*"))], "tokenizer"),
        (lambda folder: configure(folder, is_encoder_decoder=True), "decoder"),
    ],
)
def test_a_bad_folder_is_named_with_its_cause(folder, tmp_path, spoil, cause):
    spoil(folder)
    with pytest.raises(SluiceError, match=f'"{re.escape(str(folder))}" could not be loaded: .*{cause}'):
        fetch_encoder(tmp_path / "out", source=folder, depth=1)
    assert not (folder / "ran").exists()


def test_a_tokenizer_of_another_model_is_refused(folder, tmp_path):
    name, weights = "embeddings.word_embeddings.weight", load_file(folder / WEIGHTS)
    save_file(weights | {name: weights[name][:100].clone()}, tmp_path / WEIGHTS)
    (tmp_path / WEIGHTS).replace(folder / WEIGHTS)
    configure(folder, vocab_size=100)
    with pytest.raises(SluiceError, match="its tokenizer has more pieces"):
        fetch_encoder(tmp_path / "out", source=folder, depth=1)


def test_a_name_that_cannot_be_fetched_is_named(tmp_path):
    with pytest.raises(SluiceError, match='"nobody/nothing" could not be loaded'):
        fetch_encoder(tmp_path, source="nobody/nothing", depth=1)
    with pytest.raises(SluiceError, match="gone: is not a folder"):
        stages.encoder({"encoder": str(tmp_path / "gone"), "depth": 1})


def test_a_config_cannot_choose_a_kernel_from_the_hub(folder, tmp_path):
    configure(folder, attn_implementation="nobody/kernel")
    fetch_encoder(tmp_path / "out", source=folder, depth=1)
    assert {load_encoder(each).model.config._attn_implementation for each in (folder, tmp_path / "out")} == {"sdpa"}


def test_fetching_keeps_the_first_layers_and_always_gives_the_same_bytes(encoder, tmp_path, contents):
    for name in "ab":
        fetch_encoder(tmp_path / name, source=encoder, depth=1)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert len(load_encoder(tmp_path / "a").model.encoder.layer) == 1


def test_an_encoder_that_lists_its_layers_is_cut_too(folder, tmp_path):
    from transformers import ModernBertConfig, ModernBertModel

    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 3, "num_attention_heads": 2}
    ids = {f"{name}_token_id": 1 for name in ("pad", "bos", "eos", "cls", "sep")}
    ModernBertModel(ModernBertConfig(vocab_size=500, **sizes, **ids)).save_pretrained(folder)
    fetch_encoder(tmp_path / "out", source=folder, depth=2)
    assert load_encoder(tmp_path / "out")([Text(" raid", [1], [5])])[0].shape == (1, 16)


def test_a_folder_counts_by_its_present_content(folder):
    before = stages.encoder(settings := {"encoder": str(folder), "depth": 1}).digest
    configure(folder, hidden_act="relu")
    assert stages.encoder(settings).digest != before


def test_a_missing_gpu_is_named(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    assert prepare("auto", 1) == "cpu"
    with pytest.raises(SluiceError, match="finds no GPU"):
        prepare("cuda", 1)
