"""The translator stage: a Hugging Face sequence-to-sequence model as a folder of Sluice's own."""

import warnings
from pathlib import Path
from typing import Any

from pipeline.errors import SluiceError


def fetch(out: Path, *, source: Path | str) -> None:
    for part in load(source):
        part.save_pretrained(out)


def load(source: Path | str) -> tuple[Any, Any]:
    """The model and its tokenizer. Where a model has only a pickle, transformers takes the hub's safe conversion."""
    import torch
    from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer, logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
    warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")  # which no translation calls
    try:
        config = AutoConfig.from_pretrained(source, trust_remote_code=False)
        if getattr(config, "quantization_config", None):
            raise ValueError("its weights are quantized")
        config._attn_implementation = None  # which may name a kernel on the hub
        vars(config).pop("transformers_weights", None)  # which may name a pickle
        tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        if hasattr(tokenizer, "src_lang"):
            raise ValueError("it needs language codes. Choose a model that translates only into English")
        safely = {"use_safetensors": True, "trust_remote_code": False}
        model, report = AutoModelForSeq2SeqLM.from_pretrained(
            source, config=config, dtype=torch.float32, output_loading_info=True, **safely
        )
        if missing := sorted(report["missing_keys"]):
            raise ValueError(f"it has no weights for {missing[0]}")
    except Exception as error:  # the hub, safetensors and tokenizers share no class of error
        reason = (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")
        raise SluiceError(
            f'The translator "{source}" could not be loaded: {reason}.\n'
            "Check the connection, name another model or its folder with --translator, or give --translations."
        ) from None
    return model, tokenizer
