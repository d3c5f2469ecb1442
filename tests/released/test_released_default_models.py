"""Corrected models that a release stored. Never remake them: a failure here means that users' models no longer open."""

from pathlib import Path

import pytest

import sluice

TEXT = (
    "The river flooded the plant. The flood ruined the stock. Water swamped the village. "
    "The firm withdrew the plan. The maker may recall its heaters.\n"
)


def test_the_released_corrected_model_opens_and_finds_what_it_found(tmp_path):
    """It has an ontology of two types, and was told that "withdrew" is no recall here."""
    (tmp_path / "a.txt").write_text(TEXT)
    model = Path(__file__).with_name("default-models-1") / "corrected"
    (document,) = sluice.extract(tmp_path / "a.txt", model=model, workers=1)
    assert [(mention.text, mention.type, mention.realis, mention.hopper) for mention in document.mentions] == [
        ("flooded", "Flood", "Actual", "H1"),
        ("flood", "Flood", "Actual", "H1"),
        ("swamped", "Flood", "Actual", "H1"),
        ("recall", "Recall", "Other", "H4"),
    ]
    assert [each.confidence for each in document.mentions] == pytest.approx([0.982, 0.989, 0.976, 0.997], abs=0.002)
