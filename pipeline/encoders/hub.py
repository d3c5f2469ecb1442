"""Loading a Hugging Face model by name or from a folder. None of its code is run, and only safetensors are read."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pipeline.encoders.downloads import cause_of, refuse_damaged_files
from pipeline.errors import SluiceError

ENCODER_ADVICE = "Check its name and the connection, or name a folder with config.json, tokenizer.json and safetensors."
TRANSLATOR_ADVICE = "Check the connection, name another model or its folder with --translator, or give --translations."
ANSWERER_ADVICE = (
    "Slots need one with a decoder that answers questions, such as google/flan-t5-base. Check the connection too."
)


def load_pretrained(source: Path | str, depth: int | None = None) -> tuple[Any, Any]:
    """An encoder of at most `depth` layers, and its tokenizer."""
    from transformers import AutoModel

    with _loading("encoder", source, ENCODER_ADVICE):
        config, tokenizer = _config_and_tokenizer(source)
        if config.is_encoder_decoder:
            raise ValueError("it has a decoder too")
        config.num_hidden_layers = min(depth or config.num_hidden_layers, config.num_hidden_layers)
        if getattr(config, "layer_types", None):
            config.layer_types = config.layer_types[: config.num_hidden_layers]
        model = _model_of(AutoModel, source, config)
        if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_tokens):
            raise ValueError("it has no tokenizer that gives offsets")
        if tokenizer.vocab_size > model.get_input_embeddings().num_embeddings:
            raise ValueError("its tokenizer has more pieces than it has vectors")
    return model, tokenizer


def load_translator(source: Path | str) -> tuple[Any, Any]:
    with _loading("translator", source, TRANSLATOR_ADVICE):
        return _with_decoder(source)


def load_answerer(source: Path | str) -> tuple[Any, Any]:
    """The network that slot validation asks whether a claim is true."""
    with _loading("encoder", source, ANSWERER_ADVICE):
        model, tokenizer = _with_decoder(source)
        if not tokenizer.is_fast:
            raise ValueError("it has no tokenizer that gives offsets")
    return model, tokenizer


def _with_decoder(source: Path | str) -> tuple[Any, Any]:
    """The model and its tokenizer. Where a model has only a pickle, transformers takes the hub's safe conversion."""
    from transformers import AutoModelForSeq2SeqLM

    warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")  # which no translation calls
    config, tokenizer = _config_and_tokenizer(source)
    if hasattr(tokenizer, "src_lang"):
        raise ValueError("it needs language codes. Choose a model that translates only into English")
    return _model_of(AutoModelForSeq2SeqLM, source, config), tokenizer


@contextmanager
def _loading(what: str, source: Path | str, advice: str) -> Iterator[None]:
    """Any failure within becomes one message that names the model."""
    from huggingface_hub import logging as hub_logging
    from transformers import logging

    logging.set_verbosity_error()  # or it would list every weight that is not used
    hub_logging.set_verbosity_error()  # and every retry
    logging.disable_progress_bar()
    try:
        try:
            yield
        finally:
            if not Path(source).is_dir():
                refuse_damaged_files(str(source))
    except Exception as error:  # the hub, safetensors and tokenizers share no class of error
        raise SluiceError(f'The {what} "{source}" could not be loaded: {cause_of(error)}.\n{advice}') from None


def _config_and_tokenizer(source: Path | str) -> tuple[Any, Any]:
    from transformers import AutoConfig, AutoTokenizer

    config = AutoConfig.from_pretrained(source, trust_remote_code=False)
    if getattr(config, "quantization_config", None):
        raise ValueError("its weights are quantized")
    config._attn_implementation = None  # which may name a kernel on the hub
    vars(config).pop("transformers_weights", None)  # which may name a pickle
    return config, AutoTokenizer.from_pretrained(source, trust_remote_code=False)


def _model_of(kind: Any, source: Path | str, config: Any) -> Any:
    """`kind` is one of transformers' Auto classes. Only a pooler, which is never used, may lack its weights."""
    import torch

    safely = {"use_safetensors": True, "trust_remote_code": False}
    model, report = kind.from_pretrained(source, config=config, dtype=torch.float32, output_loading_info=True, **safely)
    for name in sorted(report["missing_keys"]):
        if "pooler" not in name:
            raise ValueError(f"it has no weights for {name}")
        model.get_parameter(name).detach().zero_()  # or it would be drawn at random
    return model
