from pathlib import Path

import pytest

import sluice

MODEL = Path(__file__).parents[2] / "released" / "models-1" / "linear"
TEXT = "Rebels raided the port. The raid killed two workers. The mayor may resign.\n\n"  # 16 tokens


@pytest.fixture
def extract(tmp_path):
    (source := tmp_path / "source").mkdir()
    for name, text in {"a": TEXT, "b": TEXT, "empty": "", "long": TEXT * 6, "z": TEXT}.items():
        (source / f"{name}.txt").write_text(text)

    def extract(**options):
        found = sluice.extract(source, model=MODEL, workers=1, **options)
        return {document.id: [(m.spans, m.type, m.realis, m.hopper) for m in document.mentions] for document in found}

    return extract


def test_sections_and_parts_of_edges_give_the_events_of_the_whole(extract, tmp_path, monkeypatch):
    whole = extract()
    sluice.extract(tmp_path / "source", model=MODEL, workers=1, out=tmp_path / "given.tbf")
    first, *_, last = (each for each in whole["long"] if each[1] == "Conflict_Attack")
    assert first[-1] == last[-1]  # so a hopper has to cross the cuts
    monkeypatch.setattr("pipeline.annotation.sections.MOST_TOKENS", 40)
    monkeypatch.setattr("features.mentions.PART_EDGES", 10)
    assert extract() == whole
    assert extract(nuggets=tmp_path / "given.tbf") == whole
