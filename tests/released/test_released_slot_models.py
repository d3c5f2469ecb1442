"""Slot models that a release stored. Never remake them: a failure here means that users' models no longer open."""

import shutil
from pathlib import Path

import pytest

from pipeline.errors import SluiceError
from pipeline.runtime.cache import Cache
from pipeline.slots import model
from pipeline.slots.claims import read_claims
from pipeline.slots.corpora import in_notation
from pipeline.slots.jobs import judge, open_model

MODEL = Path(__file__).with_name("slot-models-1") / "linear"
STORY = "[Ida Moss|P], who was born in [Turin|C], met [Leo Park|P] in [Rome|C]. :: 1 city_of_birth 2\n"


def test_the_released_linear_model_opens_and_judges_as_it_did(tmp_path):
    (tmp_path / "story").mkdir()
    (tmp_path / "story" / "a.txt").write_text(STORY)
    claims, cache = in_notation(tmp_path / "story"), Cache(tmp_path / "cache")
    verdicts = judge(claims, MODEL, cache)
    found = {(each.subject, each.filler): verdicts[each.id] for each in read_claims(cache.path(claims))}
    assert found == {
        ("Ida Moss", "Turin"): (True, pytest.approx(0.98, abs=0.005)),
        ("Ida Moss", "Rome"): (False, pytest.approx(0.088, abs=0.005)),
        ("Leo Park", "Turin"): (False, pytest.approx(0.018, abs=0.005)),
        ("Leo Park", "Rome"): (False, pytest.approx(0.036, abs=0.005)),
    }


def test_a_changed_family_or_a_damaged_file_is_refused_by_name(tmp_path, monkeypatch):
    (shutil.copytree(MODEL, tmp_path / "copy") / "seen" / "weights.npy").write_bytes(b"")
    with pytest.raises(SluiceError, match=r"weights\.npy.* damaged"):
        open_model(tmp_path / "copy")
    true = model.fingerprint
    monkeypatch.setattr(model, "fingerprint", lambda name, rows: name == "claim_path" or true(name, rows))
    with pytest.raises(SluiceError, match="other features: claim_path has changed"):
        open_model(MODEL)
