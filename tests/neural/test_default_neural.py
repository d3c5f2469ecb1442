from dataclasses import replace

import numpy as np

import sluice
from pipeline.events.default import graph, shipped
from pipeline.events.systems import SYSTEMS

ONTOLOGY = '[Flood]\nexamples = ["The river [flooded] the town.", "The [flood] ruined 40 homes."]\n'


def test_neural_with_no_model_is_the_default_extractor_with_an_encoder(encoder, tmp_path, monkeypatch):
    network = shipped.load(graph.WEIGHTS / "neural" / "network")
    network.arrays.update(encoding_mean=np.zeros(32), encoding_scale=np.ones(32))  # for the tiny encoder
    (tmp_path / "neural").mkdir()
    shipped.save(network, tmp_path / "neural" / "network")
    (tmp_path / "plain").symlink_to(graph.WEIGHTS / "plain")
    monkeypatch.setattr(graph, "WEIGHTS", tmp_path)
    system = SYSTEMS["default-neural"]
    monkeypatch.setitem(SYSTEMS, system.name, replace(system, network={**system.network, "encoder": str(encoder)}))
    (tmp_path / "own.toml").write_text(ONTOLOGY)
    (tmp_path / "a.txt").write_text("The river flooded the town.")

    options = {"ontology": tmp_path / "own.toml", "workers": 1, "cache": tmp_path / "cache"}
    [plain], [neural] = (sluice.extract(tmp_path / "a.txt", system=name, **options) for name in (None, "neural"))
    assert ("flooded", "Flood", "Actual") in [(m.text, m.type, m.realis) for m in neural.mentions]  # amid its noise
    assert plain.mentions[0].confidence not in [mention.confidence for mention in neural.mentions]
