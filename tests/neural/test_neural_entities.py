from dataclasses import replace

import sluice
from pipeline.entities.systems import NEURAL, SYSTEMS


def write_conll(path, people):
    rows = "Ayer O\nvino O\n{} B-PER\nRuiz I-PER\n. O\n\n"
    path.mkdir()
    (path / "a.conll").write_text("".join(f"-DOCSTART- O\n\n{rows.format(name) * 4}" for name in people))
    return path


def test_the_neural_tagger_learns_exact_spans_and_runs_from_its_folder(encoder, tmp_path, monkeypatch):
    small = {"members": 1, "width": 32, "epochs": 20, "least_steps": 1, "depth": 1, "device": "cpu"}
    monkeypatch.setitem(SYSTEMS, "neural", replace(NEURAL, network={**NEURAL.network, **small}))
    corpus = write_conll(tmp_path / "corpus", [f"{a}{b}na" for a in "ABCDEF" for b in "aeiou"])
    model = sluice.entities.train(
        corpus, model=tmp_path / "m", system="neural", language="es", encoder=encoder, workers=1
    )
    (tmp_path / "new.txt").write_text("Ayer vino Luna Ruiz .")
    found = sluice.entities.extract(tmp_path / "new.txt", model=model, workers=1)
    assert [(each.text, each.type, each.link) for each in found] == [("Luna Ruiz", "PER", "NIL00001")]
