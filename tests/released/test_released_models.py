"""Models that a release stored. Never remake them: a failure here means that users' models no longer open."""

from pathlib import Path

import pytest

import sluice

TEXT = "Rebels raided the port. The raid killed two workers. The mayor may resign."


@pytest.mark.parametrize("model", sorted(Path(__file__).parent.glob("models-*/*")), ids=lambda path: path.name)
def test_a_released_model_opens_and_finds_what_it_found(model, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    (document,) = sluice.extract(tmp_path / "a.txt", model=model, workers=1)
    assert [(mention.text, mention.type, mention.realis, mention.hopper) for mention in document.mentions] == [
        ("raided", "Conflict_Attack", "Actual", "H1"),
        ("raid", "Conflict_Attack", "Actual", "H1"),
        ("killed", "Life_Die", "Actual", "H3"),
        ("resign", "Personnel_End-Position", "Other", "H4"),
    ]
