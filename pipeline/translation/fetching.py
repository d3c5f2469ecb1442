"""The translator stage: a Hugging Face sequence-to-sequence model as a folder of Sluice's own."""

import warnings
from pathlib import Path
from typing import Any

from pipeline.encoders.hub import config_and_tokenizer, loading, model_of

ADVICE = "Check the connection, name another model or its folder with --translator, or give --translations."


def fetch(out: Path, *, source: Path | str) -> None:
    for part in load(source):
        part.save_pretrained(out)


def load(source: Path | str) -> tuple[Any, Any]:
    """The model and its tokenizer. Where a model has only a pickle, transformers takes the hub's safe conversion."""
    from transformers import AutoModelForSeq2SeqLM

    warnings.filterwarnings("ignore", "Recommended: pip install sacremoses")  # which no translation calls
    with loading("translator", source, ADVICE):
        config, tokenizer = config_and_tokenizer(source)
        if hasattr(tokenizer, "src_lang"):
            raise ValueError("it needs language codes. Choose a model that translates only into English")
        return model_of(AutoModelForSeq2SeqLM, source, config), tokenizer
