"""Entity models that a release stored. Never remake them: a failure here means that users' models no longer open."""

from pathlib import Path

import sluice


def test_the_released_spanish_model_opens_and_finds_what_it_found(tmp_path):
    """It learned from the sample alone, and misses the person."""
    (tmp_path / "a.txt").write_text("Ana Torres viajó a Madrid. La ciudad recibió a Torres.", "utf-8")
    model = Path(__file__).with_name("entity-models-1") / "linear-es"
    found = sluice.entities.extract(tmp_path / "a.txt", model=model, workers=1)
    assert [(each.text, each.type, each.kind, each.link) for each in found] == [
        ("Madrid", "GPE", "NAM", "NIL00001"),
        ("ciudad", "GPE", "NOM", "NIL00001"),
    ]
