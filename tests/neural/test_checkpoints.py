import pytest

torch = pytest.importorskip("torch")

from pipeline.encoders.tensors import load_checkpoint, save_tensors  # noqa: E402


def test_a_checkpoint_that_is_cut_off_or_altered_is_not_resumed(tmp_path):
    state = {"weight": torch.arange(6.0).reshape(2, 3), "epoch": torch.tensor(2), "scores": torch.tensor([])}
    save_tensors(path := tmp_path / "0.safetensors", state)
    assert load_checkpoint(path)["weight"].equal(state["weight"])
    whole = path.read_bytes()
    for damaged in (whole[:-4], whole[:20], whole[:-1] + b"\1", whole.replace(b"epoch", b"epock")):
        path.write_bytes(damaged)
        assert load_checkpoint(path) is None
