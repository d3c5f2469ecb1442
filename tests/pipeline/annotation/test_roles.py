import pytest

from pipeline.annotation.layers import layer
from pipeline.annotation.reading import read_tokens
from pipeline.annotation.roles import SCHEMA
from pipeline.corpora import in_notation
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table

TEXTS = {
    "active": "Rebels killed two workers on Monday.",
    "passive": "Two workers were killed by rebels.",
    "nouns": "The attack, the earthquake, the heist and the arrest of the mayor shocked us.",
    "particle": "She gave up the car.",
    "unseen": "They zorbled the car.",
    "none": "The red table.",
    "long": " and ".join(["dogs chase cats"] * 500),
    "empty": "",
}


@pytest.fixture(scope="module")
def annotate(tmp_path_factory):
    """Gives the tokens of some of the texts, annotated together."""

    def run(*names):
        folder = tmp_path_factory.mktemp("texts")
        for name in names:
            (folder / f"{name}.txt").write_text(TEXTS[name])
        cache, corpus = Cache(tmp_path_factory.mktemp("cache")), in_notation(folder)
        stages = {name: layer(corpus, name) for name in ("syntax", "roles")}
        cache.build_all(*stages.values())
        assert read_table(cache.path(stages["roles"])).schema == SCHEMA
        return read_tokens({name: cache.path(stage) for name, stage in stages.items()}, ["word", *SCHEMA.names])

    return run


@pytest.fixture(scope="module")
def tokens(annotate):
    return annotate(*TEXTS)


def propositions(tokens, name):
    predicates = (
        tokens.at(tokens.index[[row]]) for row in tokens.index[(tokens.doc_id == name) & (tokens.roleset != "")]
    )
    return {
        each.roleset.to_list()[0]: dict(
            zip(each.argument_roles.to_list(), each.follow("arguments").word.to_list(), strict=True)
        )
        for each in predicates
    }


def test_roles_are_the_same_in_either_voice(tokens):
    assert propositions(tokens, "active") == {"kill.01": {"ARG0": "Rebels", "ARG1": "workers", "ARGM-TMP": "Monday"}}
    assert propositions(tokens, "passive")["kill.01"] == {"ARG0": "rebels", "ARG1": "workers"}


def test_nouns_of_events_are_predicates(tokens):
    found = propositions(tokens, "nouns")
    assert {"attack.01", "earthquake.01", "heist.01"} <= set(found)
    assert found["arrest.01"] == {"ARG1": "mayor"}


def test_particles_and_unseen_verbs_get_rolesets(tokens):
    assert [name.partition(".")[0] for name in propositions(tokens, "particle")] == ["give_up"]
    assert propositions(tokens, "unseen") == {"zorble.01": {"ARG0": "They", "ARG1": "car"}}


def test_arguments_stay_in_their_sentence(tokens):
    arguments = tokens.follow("arguments")
    assert (arguments.sentence == tokens.sentence[arguments.rows]).all()
    assert propositions(tokens, "long")


@pytest.mark.parametrize("name", ["nouns", "none", "empty"])
def test_a_document_is_the_same_alone(annotate, tokens, name):
    assert propositions(annotate(name), name) == propositions(tokens, name)
    assert bool(propositions(tokens, name)) == (name == "nouns")
