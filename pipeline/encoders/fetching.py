"""The encoder stage: a Hugging Face model as a folder of Sluice's own, with only the layers that are used."""

from pathlib import Path
from typing import Any

from pipeline.errors import SluiceError


def fetch(out: Path, *, source: Path | str, depth: int) -> None:
    """The weights are kept in half precision."""
    model, tokenizer = load_pretrained(source, depth)
    model.half().save_pretrained(out)
    tokenizer.save_pretrained(out)


def load_pretrained(source: Path | str, depth: int | None = None) -> tuple[Any, Any]:
    """A model and its tokenizer. No code of theirs is run, and weights are read from safetensors alone."""
    import torch
    from transformers import AutoModel, AutoTokenizer, logging

    logging.set_verbosity_error()  # or it would list every weight that an encoder does not use
    logging.disable_progress_bar()
    try:
        config = _config(source, depth)
        tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        safely = {"use_safetensors": True, "trust_remote_code": False}
        model, report = AutoModel.from_pretrained(
            source, config=config, dtype=torch.float32, output_loading_info=True, **safely
        )
        for name in sorted(report["missing_keys"]):
            if "pooler" not in name:
                raise ValueError(f"it has no weights for {name}")
            model.get_parameter(name).detach().zero_()  # never used, and else drawn at random
        if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_tokens):
            raise ValueError("it has no tokenizer that gives offsets")
        if tokenizer.vocab_size > model.get_input_embeddings().num_embeddings:
            raise ValueError("its tokenizer has more pieces than it has vectors")
    except Exception as error:  # the hub, safetensors and tokenizers share no class of error
        cause = str(error).strip().partition("\n")[0].rstrip(". ") or type(error).__name__
        raise SluiceError(
            f'The encoder "{source}" could not be loaded: {cause}.\n'
            "Check its name and the connection, or name a folder with config.json, tokenizer.json and safetensors."
        ) from None
    return model, tokenizer


def _config(source: Path | str, depth: int | None) -> Any:
    from transformers import AutoConfig

    config = AutoConfig.from_pretrained(source, trust_remote_code=False)
    if config.is_encoder_decoder:
        raise ValueError("it has a decoder too")
    if getattr(config, "quantization_config", None):
        raise ValueError("its weights are quantized")
    config._attn_implementation = None  # which may name a kernel on the hub
    vars(config).pop("transformers_weights", None)  # which may name a pickle
    config.num_hidden_layers = min(depth or config.num_hidden_layers, config.num_hidden_layers)
    if getattr(config, "layer_types", None):
        config.layer_types = config.layer_types[: config.num_hidden_layers]
    return config
