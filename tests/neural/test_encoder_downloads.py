import pytest
from huggingface_hub import constants

from pipeline.encoders import stages
from pipeline.encoders.fetching import fetch_encoder
from pipeline.entities.systems import entity_system
from pipeline.errors import SluiceError
from pipeline.events.graph import encoders_of
from pipeline.events.variants import resolve_system
from pipeline.offline import needed_offline
from pipeline.runtime.cache import Cache
from pipeline.runtime.resources import SETTING


@pytest.fixture
def hub(server, encoder, tmp_path, monkeypatch):
    """The tiny encoder as me/tiny, on a hub of this test's own."""
    for revision in ("main", "0" * 40):
        server.files |= {f"/me/tiny/resolve/{revision}/{path.name}": path.read_bytes() for path in encoder.iterdir()}
    settings = {
        "ENDPOINT": server.address,
        "HUGGINGFACE_CO_URL_TEMPLATE": server.address + "/{repo_id}/resolve/{revision}/{filename}",
        "HF_HUB_CACHE": str(tmp_path / "hub"),
        "HF_HUB_DISABLE_TELEMETRY": True,
        "HF_HUB_OFFLINE": False,
        "HF_HUB_DISABLE_IMPLICIT_TOKEN": True,
    }
    for name, value in settings.items():
        monkeypatch.setattr(constants, name, value)
    monkeypatch.setattr("time.sleep", lambda _: None)  # between its retries
    monkeypatch.setenv("DISABLE_SAFETENSORS_CONVERSION", "1")  # which would call another host
    monkeypatch.setenv(SETTING, str(tmp_path / "resources"))
    return server


@pytest.mark.parametrize(
    ("file", "fault", "cause"),
    [
        ("model.safetensors", "cut", "download failed: peer closed"),
        ("model.safetensors", "error", "connection error"),
        ("model.safetensors", "stall", "download failed: timed out"),
        ("model.safetensors", "wrong", "checksum"),
        ("config.json", "wrong", "checksum"),
    ],
)
def test_a_broken_download_is_not_trusted(hub, encoder, tmp_path, monkeypatch, contents, file, fault, cause):
    cache, stage = Cache(tmp_path / "cache"), stages.encoder({"encoder": "me/tiny", "depth": 1})
    hub.faults |= {path: fault for path in hub.files if path.endswith(f"/{file}")}
    with monkeypatch.context() as patch, pytest.raises(SluiceError, match=f'"me/tiny" could not be.*{cause}'):
        patch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 0.1 if fault == "stall" else 60)
        cache.build(stage)
    assert not cache.has(stage)
    hub.faults.clear()
    cache.build(stage)
    fetch_encoder(tmp_path / "clean", source=encoder, depth=1)
    assert (cache.path(stage) / "model.safetensors").read_bytes() == (tmp_path / "clean/model.safetensors").read_bytes()


@pytest.mark.parametrize("language", ["en", "es", "zh"])
def test_the_resources_for_working_offline_hold_each_systems_encoder(language):
    events = encoders_of(resolve_system(name, {}, language) for name in ("neural", "neural-large"))
    entities = stages.encoder(entity_system("neural", language, has_kb=False).network)
    with_them, without = ({node.digest for node in needed_offline(language, neural=each)} for each in (True, False))
    assert {stage.digest for stage in (*events, entities)} <= with_them - without
