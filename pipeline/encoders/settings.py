"""What the neural systems share, read with no heavy library: their settings, encoders and extra."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

from pipeline.errors import SluiceError

ENGLISH = "FacebookAI/roberta-base"
MULTILINGUAL = "FacebookAI/xlm-roberta-base"

ENCODING: dict[str, Any] = {
    "encoder": "",  # a Hugging Face name or a folder; without it, the language decides
    "depth": 8,  # how many of its layers are kept, at most
    "tuned": False,  # whether training changes it. If not, a corpus is read once for all epochs, folds and seeds
    "int8": True,
    "device": "auto",
    "threads": 1,
}
SPAN_TRAINING: dict[str, Any] = {"members": 4, "width": 192, "epochs": 6, "least_steps": 800}


def default_encoder(*languages: str) -> str:
    return ENGLISH if set(languages) == {"en"} else MULTILINGUAL


def has_extra() -> bool:
    return all(map(find_spec, ("torch", "transformers")))


def require_extra(what: str) -> None:
    if not has_extra():
        raise SluiceError(f'{what} needs the extra "neural". In Sluice\'s folder, run: pip install ".[neural]"')


def with_encoder(system: str, network: Mapping[str, Any], named: str | None, usual: str) -> Mapping[str, Any]:
    """The `network` settings of a system, which may have none, with the encoder that the user `named`."""
    if network:
        require_extra(f'The system "{system}"')
        return {**network, "encoder": named or usual}
    if named:
        raise SluiceError(f'--encoder is for the neural system, and "{system}" is none. Add --system neural.')
    return network
