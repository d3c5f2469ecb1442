from dataclasses import replace

import pytest

from pipeline.corpus.notation import read_notation
from pipeline.events.model_graph import PROBES
from pipeline.events.systems import SYSTEMS


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    """The folder of a tiny RoBERTa with random weights and no pooler, whose byte-level tokenizer reads any script."""
    import torch
    from tokenizers import ByteLevelBPETokenizer, processors
    from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaModel

    folder, bpe = tmp_path_factory.mktemp("encoder"), ByteLevelBPETokenizer()
    bpe.train_from_iterator(
        [read_notation(PROBES / "en" / "probe.txt").text], 500, 1, False, special_tokens=["<s>", "<pad>", "</s>"]
    )
    bpe.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), add_prefix_space=False)
    special = {"bos_token": "<s>", "pad_token": "<pad>", "eos_token": "</s>"}
    PreTrainedTokenizerFast(tokenizer_object=bpe._tokenizer, **special).save_pretrained(folder)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    torch.manual_seed(0)
    config = RobertaConfig(vocab_size=500, max_position_embeddings=68, **sizes)
    RobertaModel(config, add_pooling_layer=False).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def small_neural():
    """`neural` with a small network, a few steps and a family for each decision."""
    full, families = SYSTEMS["neural"], {"nuggets": "window", "realis": "mention_words", "hoppers": "trigger_match"}
    small = replace(
        full,
        decisions={name: replace(each, families=(families[name],)) for name, each in full.decisions.items()},
        network={**full.network, "members": 1, "width": 32, "epochs": 2, "least_steps": 1, "depth": 2, "device": "cpu"},
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(SYSTEMS, "neural", small)
        yield small
