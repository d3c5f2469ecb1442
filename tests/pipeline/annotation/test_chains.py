import pytest

from pipeline.annotation import chains
from pipeline.annotation.reading import read_tokens
from pipeline.runtime.parquet import read_table, write_table

TEXTS = {
    "people": "Mary Jones met Mr. John Smith in Oslo. Smith thanked her. Jones said that he was late.",
    "firms": "Microsoft Corp. sued the World Health Organization. The company lost. Microsoft paid the WHO.",
    "apposition": "Ada Lovelace, a mathematician, lived in Paris, Texas. The mathematician wrote notes.",
    "places": "Tourists love Chicago and Canada. The city is large. Canada has a new Chicago Museum.",
    "things": "A worm hit two servers. It encrypted them. The worm is new.",
    "long": "the dog and its owner and " * 340,
    "none": "Oh!",
}


@pytest.fixture(scope="module")
def layers(annotate):
    return annotate(TEXTS, "syntax", "names", "lexicon", "chains")[1]


def chains_of(layers, doc_id):
    tokens, found = read_tokens(layers, ("word", "chain", "chain_type"), [doc_id]), {}
    for word, chain, type in zip(tokens.word.to_list(), tokens.chain, tokens.chain_type.to_list(), strict=True):
        if chain:
            found.setdefault((chain, type), []).append(word)
    assert [chain for chain, _ in found] == list(range(1, len(found) + 1))
    return {" ".join(words): type for (_, type), words in found.items()}


@pytest.mark.parametrize(
    ("doc_id", "expected"),
    [
        ("people", {"Jones her Jones": "PERSON", "Smith Smith he": "PERSON", "Oslo": "GPE"}),
        ("firms", {"Microsoft Corp. company Microsoft": "ORG", "Organization WHO": "ORG"}),
        ("apposition", {"Lovelace mathematician mathematician": "PERSON", "Paris": "GPE", "Texas": "GPE"}),
        ("places", {"Chicago city Chicago": "GPE", "Canada Canada": "GPE"}),
        ("things", {"worm It worm": "", "servers them": ""}),
    ],
)
def test_the_sieves(layers, doc_id, expected):
    assert expected.items() <= chains_of(layers, doc_id).items()


def test_a_very_long_sentence_and_one_without_mentions(layers):
    assert sum(len(words.split()) for words in chains_of(layers, "long")) == 3 * 340
    assert chains_of(layers, "none") == {}


@pytest.mark.parametrize("doc_id", ["people", "none", "no such document"])
def test_a_document_alone_gets_the_same_chains(layers, doc_id, tmp_path):
    wanted = [name == doc_id for name in read_table(layers["syntax"])["doc_id"].to_pylist()]
    for name in ("syntax", "names", "lexicon"):
        write_table(tmp_path / name, read_table(layers[name]).filter(wanted))
    alone = chains.annotate(**{path.name: path for path in tmp_path.iterdir()})
    assert alone.schema == chains.SCHEMA
    assert alone.to_pylist() == read_table(layers["chains"]).filter(wanted).to_pylist()
