"""The languages that Sluice reads."""

from pipeline.errors import SluiceError

LANGUAGES = {"en": "English", "es": "Spanish", "zh": "Chinese"}


def language_code(typed: str) -> str:
    if (code := typed.strip().lower()) not in LANGUAGES:
        raise SluiceError(f'There is no language "{typed}". The choices are: {", ".join(map(spelled, LANGUAGES))}.')
    return code


def spelled(code: str) -> str:
    return f"{code} ({LANGUAGES[code]})"
