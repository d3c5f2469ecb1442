import pytest

from pipeline.corpus.ontology import TAC_TYPES, canonical_realis, canonical_type, ere_type, type_key
from pipeline.errors import SluiceError


def test_there_are_38_tac_types():
    assert len(set(map(type_key, TAC_TYPES))) == 38


@pytest.mark.parametrize(
    "name", ["justice_arrestjail", "justice arrestJail", "Justice.Arrest-Jail", "JUSTICE:ARREST_JAIL"]
)
def test_a_tac_type_is_known_in_any_spelling(name):
    assert canonical_type(name) == "Justice_Arrest-Jail"


@pytest.mark.parametrize(
    ("name", "expected"),
    [("attack_phishing", "Attack_Phishing"), ("ATTACK PHISHING", "Attack_Phishing"), ("地震_", "地震")],
)
def test_other_types_come_from_the_corpus(name, expected):
    assert canonical_type(name) == expected


def test_types_survive_the_ere_spelling():
    assert ere_type("Life_Be-Born") == ("life", "beborn")
    for name in (*TAC_TYPES, "Weather-related_Flash-flood", "A_B_C", "Event"):
        assert canonical_type("_".join(ere_type(name))) == name


def test_realis():
    names = ["actual", "GENERIC", "Other", "", None, "NOT_ANNOTATED"]
    assert list(map(canonical_realis, names)) == ["Actual", "Generic", "Other", None, None, None]
    with pytest.raises(SluiceError, match='Did you mean "generic"'):
        canonical_realis("General")
