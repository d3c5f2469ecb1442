import shutil

import pytest

import sluice


@pytest.fixture
def model(trained, tmp_path):
    return shutil.copytree(trained.model, tmp_path / "model")


@pytest.mark.parametrize(
    ("file", "old", "new", "expected"),
    [
        ("nuggets/weights.npy", b"NUMPY", b"LUMPY", r"weights\.npy: is missing or damaged"),
        ("model.json", b"{", b"", r"model\.json: is damaged"),
        ("model.json", b'"decisions"', b'"derisions"', r"model\.json: is missing or damaged"),
        ("model.json", b'"format": 1', b'"format": 2', "format 2, .* Upgrade Sluice"),
        ("model.json", b'"format": 1', b'"format": 0', "format 0, .* Train it again"),
    ],
)
def test_a_damaged_or_foreign_model_is_refused(trained, model, file, old, new, expected):
    (model / file).write_bytes((model / file).read_bytes().replace(old, new, 1))
    with pytest.raises(sluice.SluiceError, match=expected):
        sluice.extract(trained.corpus / "source", model=model)


def test_a_folder_without_a_manifest_is_no_model(trained, tmp_path):
    with pytest.raises(sluice.SluiceError, match="is not a Sluice model"):
        sluice.extract(trained.corpus / "source", model=tmp_path)


def test_a_changed_family_is_refused_by_name(trained, run, refusal, source_copy):
    with (source_copy / "features/token/governor.py").open("a") as file:
        file.write('    yield feature("one_more", tokens.lemma)\n')
    command = ["extract", trained.corpus / "source", "--model", trained.model, "--out", "out.tbf"]
    assert "governor has changed" in refusal(run("python", "-m", "sluice", *command, cwd=source_copy))


@pytest.mark.parametrize(
    ("among_a_model", "file"),
    [(False, "notes.txt"), (False, "model.json"), (True, "notes.txt"), (True, "nuggets/notes.txt")],
)
def test_training_never_overwrites_a_users_file(trained, model, among_a_model, file):
    if not among_a_model:
        shutil.rmtree(model)
        model.mkdir()
    (model / file).write_text('{"format": "layers-model"}')
    for target in (model, model / file):
        with pytest.raises(sluice.SluiceError, match="other than a Sluice model"):
            sluice.train(trained.corpus, model=target)
    assert (model / file).read_text() == '{"format": "layers-model"}'
