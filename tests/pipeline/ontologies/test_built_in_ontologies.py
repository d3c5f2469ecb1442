from pathlib import Path

import pytest

from pipeline.corpus.ontology import ACE_ONLY_TYPES, TAC_TYPES
from pipeline.ontologies import BUILT_IN, load_ontology


def triggers(ontology):
    return {each.name: {example.trigger for example in each.examples} for each in load_ontology(ontology).types}


def test_they_have_the_types_of_their_guidelines():
    assert tuple(triggers("rich-ere")) == TAC_TYPES
    assert len(triggers("ace")) == 33
    assert triggers("ace").keys() - set(TAC_TYPES) == set(ACE_ONLY_TYPES)


def test_ace_spells_types_as_m2e2_does(shared):
    assert set((shared / "corpora/events/m2e2/types.txt").read_text().split()) <= triggers("ace").keys()


@pytest.mark.parametrize(("typed", "name"), [("Rich_ERE", "rich-ere"), ("ERE", "rich-ere"), ("ACE 2005", "ace")])
def test_any_usual_spelling_names_them(typed, name):
    assert load_ontology(typed) == load_ontology(name)


def test_a_path_is_a_file_even_with_a_built_in_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ace").write_text('[Fall]\nexamples = ["It [fell]."]')
    assert triggers("./ace") == triggers(Path("ace")) == {"Fall": {"fell"}}


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_type_is_written_in_full(name):
    for each in load_ontology(name).types:
        assert each.definition and len(each.examples) >= 20 and len(each.counterexamples) >= 6, each.name
        for text, (begin, end) in each.examples + each.counterexamples:
            assert not text[begin - 1 : begin].isalpha() and not text[end].isalpha(), text


def test_each_keeps_its_own_conventions():
    ere, ace = triggers("rich-ere"), triggers("ace")
    assert "murdered" in ere["Life_Die"] & ere["Conflict_Attack"]
    assert "murdered" in ace["Life_Die"] - ace["Conflict_Attack"]
    assert ere["Movement_Transport-Person"] < ace["Movement_Transport"]
    assert ere["Contact_Correspondence"] < ace["Contact_Phone-Write"]


def test_the_security_benchmark_has_ten_examples_a_type():
    types = load_ontology(Path(__file__).parents[3] / "benchmarks/ontologies/security.toml").types
    assert [len(each.examples) for each in types] == [10] * 5
