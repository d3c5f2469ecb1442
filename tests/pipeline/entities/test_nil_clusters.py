from itertools import combinations
from random import Random

import pytest

from pipeline.entities.jaccard import similar_clusters
from pipeline.entities.mention import Named
from pipeline.entities.nil import METHODS, cluster_nils


def clustered(*rows, method="illinois"):
    """Each row is a document and a text, then perhaps a type, kind and link."""
    mentions = [Named(doc, at, at + 1, text, *(rest or ["PER"])) for at, (doc, text, *rest) in enumerate(rows)]
    return [each.link.removeprefix("NIL0000") for each in cluster_nils(mentions, method)]


@pytest.mark.parametrize("seed", range(60))
def test_the_index_finds_what_comparing_all_pairs_does(seed):
    random = Random(seed)
    tokens, longest = list(map(str, range(random.randint(10, 24)))), random.randint(2, 10)
    sets = [frozenset(random.sample(tokens, random.randint(1, longest))) for _ in range(60)]
    expected = {each: {each} for each in sets}
    for a, b in combinations(expected, 2):
        if len(a & b) / len(a | b) > 0.5:
            expected |= dict.fromkeys(joined := expected[a] | expected[b], joined)
    found = similar_clusters(sets)
    assert {a: {b for b in found if found[a] == found[b]} for a in found} == expected


def test_the_papers_rule_needs_one_type_and_over_half_of_the_tokens():
    rows = [("a", "Ana María Gil"), ("b", "ana GIL"), ("b", "Gil"), ("b", "Ana Gil", "ORG"), ("c", "Gil·Ana")]
    assert clustered(*rows) == ["1", "1", "2", "3", "1"]


@pytest.mark.parametrize("method", METHODS)
def test_a_nominal_follows_its_name_and_links_stay(method):
    assert clustered(
        ("a", "Ana Gil", "PER", "NAM", "NIL"),
        ("b", "Ana Gil", "PER", "NAM", "NIL1"),
        ("b", "jueza", "PER", "NOM", "NIL1"),
        ("c", "Eva Paz", "PER", "NAM", "NIL1"),
        ("c", "jueza", "PER", "NOM", "NIL"),
        ("c", "jueza", "PER", "NOM", "NIL"),
        ("c", "Ana Gil", "PER", "NAM", "m.1"),
        method=method,
    ) == ["1", "1", "1", "2", "3", "4", "m.1"]


def test_linear_gives_a_short_form_to_the_full_name_of_its_own_document():
    people = [("a", "Ana Gil"), ("a", "Gil"), ("b", "Gil"), ("b", "Luis Gil")]
    assert clustered(*people) == ["1", "2", "2", "3"]
    assert clustered(*people, method="linear") == ["1", "1", "2", "2"]
    others = [("a", "Banco del Sur", "ORG"), ("a", "BS", "ORG"), ("a", "New York", "GPE"), ("a", "York", "GPE")]
    assert clustered(*others, method="linear") == ["1", "1", "2", "3"]


@pytest.mark.parametrize("method", METHODS)
def test_the_order_of_mentions_changes_no_id(method):
    random = Random(0)
    names = (" ".join(random.sample("ABCDEFGHIJKL", random.randint(1, 3))) for _ in range(80))
    mentions = [Named(f"d{at % 9}", at, at + 1, name, "PER") for at, name in enumerate(names)]
    assert sorted(cluster_nils(mentions, method)) == sorted(cluster_nils(mentions[::-1], method))


def test_linear_compares_chinese_by_pairs_of_characters():
    rows = [("a", "清河航运公司", "ORG"), ("b", "清河航运", "ORG"), ("c", "白石航运公司", "ORG")]
    assert (clustered(*rows), clustered(*rows, method="linear")) == (["1", "2", "3"], ["1", "1", "2"])
