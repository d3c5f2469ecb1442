"""The encoder stage: a Hugging Face model as a folder of Sluice's own, with only the layers that are used."""

from pathlib import Path

from pipeline.errors import SluiceError


def fetch(out: Path, *, source: Path | str, depth: int) -> None:
    """Weights are read from safetensors alone, never from a pickle, and kept in half precision."""
    from transformers import AutoConfig, AutoModel, AutoTokenizer

    quieten()
    try:
        config = AutoConfig.from_pretrained(source, trust_remote_code=False)
        if config.is_encoder_decoder:
            raise ValueError("it has a decoder too")
        config.num_hidden_layers = min(depth, config.num_hidden_layers)
        tokenizer = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        model, report = AutoModel.from_pretrained(
            source, config=config, use_safetensors=True, output_loading_info=True, trust_remote_code=False
        )
        if missing := sorted(name for name in report["missing_keys"] if "pooler" not in name):
            raise ValueError(f"it has no weights for {missing[0]}")
        if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_tokens):
            raise ValueError("it has no tokenizer that gives offsets")
    except Exception as error:  # the hub, safetensors and tokenizers share no class of error
        raise SluiceError(
            f'The encoder "{source}" could not be loaded: {str(error).strip().splitlines()[0].rstrip(".")}.\n'
            "Check its name and the connection, or name a folder with config.json, tokenizer.json and safetensors."
        ) from None
    model.half().save_pretrained(out)
    tokenizer.save_pretrained(out)


def quieten() -> None:
    """transformers would list every weight that an encoder does not use."""
    from transformers import logging

    logging.set_verbosity_error()
    logging.disable_progress_bar()
