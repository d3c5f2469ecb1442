"""Neural models that a release stored, over tiny random encoders. Never remake them."""

from pathlib import Path

import pytest

import sluice
from pipeline.runtime.cache import Cache
from pipeline.slots.claims import read_claims
from pipeline.slots.corpora import in_notation
from pipeline.slots.jobs import judge

MODELS = Path(__file__).with_name("neural-models-1")


def near(confidence):
    return pytest.approx(confidence, abs=0.05)  # int8 products differ between processors


def test_the_event_model_finds_what_it_found(tmp_path):
    (tmp_path / "a.txt").write_text("Rebels raided Oslo. The assault was brief. The mayor may step down soon.")
    (document,) = sluice.extract(tmp_path / "a.txt", model=MODELS / "events", workers=1)
    first = document.mentions[0]
    assert (first.text, first.type, first.realis, first.confidence) == (
        "raided",
        "Conflict_Attack",
        "Actual",
        near(0.756),
    )


def test_the_entity_model_finds_what_it_found(tmp_path):
    (tmp_path / "a.txt").write_text("Ayer vino Luna Ruiz .")
    found = sluice.entities.extract(tmp_path / "a.txt", model=MODELS / "entities", workers=1)
    assert [(each.text, each.type, each.link) for each in found] == [("Luna Ruiz", "PER", "NIL00001")]


def test_the_slot_model_judges_as_it_did(tmp_path):
    (tmp_path / "story").mkdir()
    (tmp_path / "story" / "a.txt").write_text("[Eva|P] married [Max|P] and met [Ida|P]. :: 1 spouse 2\n")
    claims, cache = in_notation(tmp_path / "story"), Cache(tmp_path / "cache")
    verdicts = judge(claims, MODELS / "slots", cache)
    found = {each.filler: verdicts[each.id] for each in read_claims(cache.path(claims)) if each.subject == "Eva"}
    assert found == {"Max": (True, near(0.793)), "Ida": (False, near(0.202))}
