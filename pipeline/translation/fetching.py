"""The translator stage: a Hugging Face sequence-to-sequence model as a folder of Sluice's own."""

import warnings
from pathlib import Path
from typing import Any

from pipeline.encoders.fetching import quieten
from pipeline.errors import SluiceError


def fetch(out: Path, *, source: Path | str) -> None:
    for part in load(source):
        part.save_pretrained(out)


def load(source: Path | str) -> tuple[Any, Any]:
    """The model and its tokenizer. Where a model has only a pickle, transformers takes the hub's safe conversion."""
    import torch
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    quieten()
    warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")  # which no translation calls
    try:
        tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        if hasattr(tokenizer, "src_lang"):
            raise ValueError("it needs language codes. Choose a model that translates only into English")
        model, report = AutoModelForSeq2SeqLM.from_pretrained(
            source, dtype=torch.float32, use_safetensors=True, output_loading_info=True, trust_remote_code=False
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
