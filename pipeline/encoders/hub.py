"""Loading a Hugging Face model by name or from a folder. None of its code is run, and only safetensors are read."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pipeline.errors import SluiceError


@contextmanager
def loading(what: str, source: Path | str, advice: str) -> Iterator[None]:
    """Any failure within becomes one message that names the model."""
    from transformers import logging

    logging.set_verbosity_error()  # or it would list every weight that is not used
    logging.disable_progress_bar()
    try:
        yield
    except Exception as error:  # the hub, safetensors and tokenizers share no class of error
        cause = str(error).strip().partition("\n")[0].rstrip(". ") or type(error).__name__
        raise SluiceError(f'The {what} "{source}" could not be loaded: {cause}.\n{advice}') from None


def config_and_tokenizer(source: Path | str) -> tuple[Any, Any]:
    from transformers import AutoConfig, AutoTokenizer

    config = AutoConfig.from_pretrained(source, trust_remote_code=False)
    if getattr(config, "quantization_config", None):
        raise ValueError("its weights are quantized")
    config._attn_implementation = None  # which may name a kernel on the hub
    vars(config).pop("transformers_weights", None)  # which may name a pickle
    return config, AutoTokenizer.from_pretrained(source, trust_remote_code=False)


def model_of(kind: Any, source: Path | str, config: Any) -> Any:
    """`kind` is one of transformers' Auto classes. Only a pooler, which is never used, may lack its weights."""
    import torch

    safely = {"use_safetensors": True, "trust_remote_code": False}
    model, report = kind.from_pretrained(source, config=config, dtype=torch.float32, output_loading_info=True, **safely)
    for name in sorted(report["missing_keys"]):
        if "pooler" not in name:
            raise ValueError(f"it has no weights for {name}")
        model.get_parameter(name).detach().zero_()  # or it would be drawn at random
    return model
