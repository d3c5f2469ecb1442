"""One small Spanish run serves all these tests. Its scores say nothing of accuracy."""

import json
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

import sluice
from pipeline.entities.corpora import SAMPLE_KB
from pipeline.entities.formats.tab import read_tab
from pipeline.entities.kb.building import build_kb
from pipeline.errors import SluiceError
from pipeline.events.manifest import read_manifest, write_manifest

FORUM = """<doc id="f">
<post author="pepe_7">
Vivo en Madrid. <quote orig_author="ana">Vivo en Sevilla.</quote>
</post>
</doc>"""
SUITE = "[suite.names]\njob = entities\nlanguage = es\nsystems = illinois,linear\nfolds = 2\ntolerance.ceaf = 1\n"


@pytest.fixture(scope="module")
def edl(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("edl")
    result = run("luigi", "--module", "tasks", "RunEDL", "--language=es", "--folds=2", "--workers=1", cwd=folder)
    assert result.returncode == 0, result.stderr
    (folder / "f.xml").write_text(FORUM)
    build_kb([SAMPLE_KB], folder / "kb")
    results = Path(result.stdout.splitlines()[-1])
    model = results / "linear" / "es" / "model"
    return SimpleNamespace(folder=folder, stdout=result.stdout, results=results, model=model, kb=folder / "kb")


def extract(edl, **options):
    return sluice.entities.extract(edl.folder / "f.xml", **{"model": edl.model, "workers": 1} | options)


def test_a_run_prints_the_papers_tables_and_leaves_its_files(edl):
    assert all(f"Table {number}: " in edl.stdout for number in (1, 2, 3, 4))
    scores = json.loads((edl.results / "scores.json").read_text())
    for system in ("illinois", "linear"):
        assert 20 < scores[system]["es"]["folds"]["all"]["strong_typed_all_match"]["f1"] < 100
        assert {each.kind for each in read_tab(edl.results / system / "es" / "folds.tab")} == {"NAM", "NOM"}
    assert "Table 4: nominals" in (edl.results / "report.html").read_text("utf-8")


def test_extraction_links_names_finds_authors_and_can_skip_quotes(edl):
    found = extract(edl, kb=edl.kb, out=edl.folder / "out.tab")
    assert [(each.text, each.link) for each in found][:2] == [("pepe_7", "NIL00001"), ("Madrid", "Madrid")]
    assert [each[:7] for each in read_tab(edl.folder / "out.tab")] == [each[:7] for each in found]
    assert found[2].text == "Sevilla"
    assert extract(edl, kb=edl.kb, skip_quotes=True) == found[:2]


def test_with_no_knowledge_base_all_is_nil_and_the_user_is_told(edl, caplog):
    found = extract(edl)
    assert found
    assert all(each.in_nil_cluster for each in found)
    assert "With no --kb, all are NIL" in found.summary()
    assert "was trained with a knowledge base" in caplog.text


def test_given_mentions_keep_their_spans_and_types_even_where_the_rule_discards(edl):
    rows = [("Vivo", "PER", "NOM"), ("Madrid", "GPE", "NAM"), ("Sevilla", "GPE", "NOM")]
    lines = (f"g\t{w}\t{w}\tf:{FORUM.index(w)}-{FORUM.index(w) + len(w) - 1}\tX\t{t}\t{k}\t1.0\n" for w, t, k in rows)
    (edl.folder / "gold.tab").write_text("".join(lines))
    found = extract(edl, model=edl.results / "illinois/es/model", kb=edl.kb, mentions=edl.folder / "gold.tab")
    assert [(each.text, each.type, each.kind) for each in found] == rows
    assert [each.link for each in found] == ["NIL00001", "Madrid", "Madrid"]


def test_a_model_is_refused_for_another_language_job_or_features(edl, tmp_path):
    with pytest.raises(SluiceError, match=r"trained on es \(Spanish\), and cannot read en"):
        extract(edl, language="en")
    with pytest.raises(SluiceError, match="is a model for entities, not for events"):
        sluice.extract(edl.folder / "f.xml", model=edl.model)
    facts = read_manifest(model := shutil.copytree(edl.model, tmp_path / "model"), "entities")
    write_manifest(model, facts | {"fingerprints": facts["fingerprints"] | {"forms": "0"}})
    with pytest.raises(SluiceError, match="other features: forms has changed"):
        extract(edl, model=model)


def test_the_nightly_holds_an_entity_suite(edl, run):
    (edl.folder / "luigi.cfg").write_text(SUITE)
    nightly = ["luigi", "--module", "tasks", "NightlyRegression"]
    assert run(*nightly, "--accept", cwd=edl.folder).returncode == 0
    baseline = json.loads(text := (edl.folder / "baseline.json").read_text())
    assert "Madrid" not in text
    baseline["suites"]["names"]["scores"]["linear es folds"]["ceaf"] += 2
    (edl.folder / "baseline.json").write_text(json.dumps(baseline))
    result = run(*nightly, cwd=edl.folder)
    assert result.returncode == 1
    assert "linear es folds ceaf" in result.stdout
    assert "fell by 2.00" in result.stdout
