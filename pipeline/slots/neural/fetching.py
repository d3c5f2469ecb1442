"""The stage that keeps the network of `neural` as a folder of Sluice's own."""

from pathlib import Path
from typing import Any

from pipeline.errors import SluiceError
from pipeline.translation import fetching


def fetch(out: Path, *, source: Path | str) -> None:
    """The weights are kept in half precision."""
    model, tokenizer = load(source)
    model.half().save_pretrained(out)
    tokenizer.save_pretrained(out)


def load(source: Path | str) -> tuple[Any, Any]:
    """It is loaded as safely as a translator, which is the same kind of network."""
    try:
        model, tokenizer = fetching.load(source)
    except SluiceError as error:
        cause = str(error).splitlines()[0].partition("could not be loaded: ")[2]
    else:
        if tokenizer.is_fast:
            return model, tokenizer
        cause = "it has no tokenizer that gives offsets."
    raise SluiceError(
        f'The encoder "{source}" could not be loaded: {cause}\n'
        "Slots need one with a decoder that answers questions, such as google/flan-t5-base. Check the connection too."
    )
