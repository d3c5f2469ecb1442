"""The encoder stage: a Hugging Face model as a folder of Sluice's own, with only the layers that are used."""

from pathlib import Path
from typing import Any

from pipeline.encoders.hub import config_and_tokenizer, loading, model_of

ADVICE = "Check its name and the connection, or name a folder with config.json, tokenizer.json and safetensors."


def fetch(out: Path, *, source: Path | str, depth: int) -> None:
    """The weights are kept in half precision."""
    model, tokenizer = load_pretrained(source, depth)
    model.half().save_pretrained(out)
    tokenizer.save_pretrained(out)


def load_pretrained(source: Path | str, depth: int | None = None) -> tuple[Any, Any]:
    """An encoder of at most `depth` layers, and its tokenizer."""
    from transformers import AutoModel

    with loading("encoder", source, ADVICE):
        config, tokenizer = config_and_tokenizer(source)
        if config.is_encoder_decoder:
            raise ValueError("it has a decoder too")
        config.num_hidden_layers = min(depth or config.num_hidden_layers, config.num_hidden_layers)
        if getattr(config, "layer_types", None):
            config.layer_types = config.layer_types[: config.num_hidden_layers]
        model = model_of(AutoModel, source, config)
        if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_tokens):
            raise ValueError("it has no tokenizer that gives offsets")
        if tokenizer.vocab_size > model.get_input_embeddings().num_embeddings:
            raise ValueError("its tokenizer has more pieces than it has vectors")
    return model, tokenizer
