from pipeline.events.jobs import dataless_variant
from pipeline.events.model_graph import fitted
from pipeline.runtime.stage import Stage, in_order

SCRIPT = """
import sys
from importlib.machinery import PathFinder
absent, find = {"torch", "transformers", "safetensors", "tokenizers", "huggingface_hub"}, PathFinder.find_spec
PathFinder.find_spec = lambda name, *rest: None if name in absent else find(name, *rest)
import sluice, tasks.ablation, tasks.nightly
from sluice.cli import main
for name in ("lti1", "lti2", "illinois", "linear"):
    sluice.train("corpus", model=name, system=name, workers=1, cache="cache")
    sluice.extract("news.txt", model=name, out="out.tbf", workers=1, cache="cache")
sys.argv = ["sluice", "score", "out.tbf", "out.tbf"]
main()
"""


def test_the_other_systems_and_the_scorer_need_no_extra(tmp_path, write_corpus, run):
    story = "Rebels {raided|attack#a} Oslo. The {raid|attack#a} was brief. They may {kill|die/other} him."
    write_corpus(tmp_path / "corpus", {"story": story})
    (tmp_path / "news.txt").write_text("Rebels raided Oslo.")
    result = run("python", "-c", SCRIPT, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    assert "100.00" in result.stdout


def test_spacy_does_not_import_torch(tmp_path, run):
    script = "import sys; from pipeline.annotation.spacy_models import import_spacy; import_spacy().blank('es')('a')"
    assert run("python", "-c", f"{script}; print('torch' in sys.modules)", cwd=tmp_path).stdout == "False\n"


def test_installing_the_extra_does_not_fit_the_default_extractor_again():
    stages = [node for node in in_order(fitted(dataless_variant(None, None))) if isinstance(node, Stage)]
    assert not [stage for stage in stages if {"torch", "transformers"} & stage.recipe["libraries"].keys()]
