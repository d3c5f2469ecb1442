"""What a command says of the nuggets that found no word in the source."""

import json
from pathlib import Path

COUNTS = "projected.json"


def describe_projection(system: str, decoded: Path) -> str:
    counts = json.loads((decoded / COUNTS).read_bytes())
    lost = counts["found"] - counts["projected"]
    return f"{system} found {counts['found']} nuggets in the translation, of which {lost} could not be projected."
