"""How the user asks for a translation, and whether one is needed."""

from dataclasses import dataclass
from pathlib import Path

from pipeline.encoders.settings import has_extra
from pipeline.errors import FileError, SluiceError, unknown
from pipeline.languages import spelled

TRANSLATORS = {"es": "Helsinki-NLP/opus-mt-es-en", "zh": "Helsinki-NLP/opus-mt-zh-en"}
PROJECTIONS = ("position", "anchors", "alignment")
SAMPLES = Path(__file__).with_name("sample")  # model-labelled documents in `es` and `zh`, and their English in `en`


@dataclass(frozen=True)
class Translation:
    translations: Path | None = None
    translator: str | None = None
    projection: str | None = None

    def __post_init__(self) -> None:
        if self.translations and self.translator:
            raise SluiceError("--translations gives the English, and --translator makes it. Leave one of the two out.")
        if self.translations and not self.translations.exists():
            raise FileError(self.translations, "does not exist. Check the path.")
        if self.projection and self.projection.lower() not in PROJECTIONS:
            raise unknown("projection", self.projection, PROJECTIONS)

    @property
    def is_asked(self) -> bool:
        """Whether any option was given. Without one, only a system that cannot read the source gets a translation."""
        return any((self.translations, self.translator, self.projection))

    def check(self, trained: str, used: str, option: str = "--language") -> None:
        """Refuse options that would do nothing. `option` is the one that names the language of the text."""
        if self.is_asked and trained != "en":
            raise SluiceError(f"A translation is for English systems, and this one is trained on {spelled(trained)}.")
        if self.is_asked and used == "en":
            raise SluiceError(f"--translations, --translator and --projection need {option} es or zh.")

    def chosen_projection(self) -> str:
        return (self.projection or ("alignment" if has_extra() else "anchors")).lower()
