"""NIL clustering: which mentions outside the knowledge base are one entity, across all the documents of a run."""

import re
from collections.abc import Hashable, Iterator, Sequence

from pipeline.corpus.scripts import HAN
from pipeline.entities.jaccard import Clusters, similar_clusters
from pipeline.entities.mention import NAME, Named, nil_id
from pipeline.errors import unknown
from pipeline.runtime.collector import collector_paused

METHODS = ("illinois", "linear")
KNOWN_BY_PARTS = ("PER", "ORG")  # while "York" is no part of "New York"

_TOKEN = re.compile(r"[^\s·]+")
_HAN = re.compile(f"[{HAN}]")


@collector_paused()
def cluster_nils(mentions: Sequence[Named], method: str = "illinois") -> list[Named]:
    """The mentions in their order, each unlinked one with a NIL id that holds for the whole run.

    Mentions of one document that share a provisional NIL id stay together, which is how a nominal follows its name.
    `illinois` joins names of one type that have over half of their tokens in common (Sammons et al. 2015).
    `linear` first gives a short form, such as a surname or an acronym, to its full name in the same document,
    and compares Chinese names by their pairs of characters.
    """
    if method not in METHODS:
        raise unknown("NIL clustering", method, METHODS)
    unlinked = sorted((at for at, each in enumerate(mentions) if not each.is_linked), key=mentions.__getitem__)
    names = {at: _tokens(mentions[at].text) for at in unlinked if mentions[at].kind == NAME}
    clusters: Clusters[int] = Clusters()
    firsts: dict[Hashable, int] = {}
    for at in unlinked:
        if mentions[at].in_nil_cluster:
            clusters.join(at, firsts.setdefault((mentions[at].doc_id, mentions[at].link), at))
    if method == "linear":
        for short, full in list(_short_forms(mentions, names)):
            clusters.join(short, full)
            del names[short]  # another document's "García" may be another García
        names = {at: _character_pairs(tokens) for at, tokens in names.items()}
    for type in {mentions[at].type for at in names}:
        sets = {at: frozenset(tokens) for at, tokens in names.items() if tokens and mentions[at].type == type}
        similar = similar_clusters(sets.values())
        for at, tokens in sets.items():
            clusters.join(at, firsts.setdefault((type, similar[tokens]), at))
    numbers: dict[int, int] = {}
    links = {at: nil_id(numbers.setdefault(clusters.root(at), len(numbers) + 1)) for at in unlinked}
    return [each._replace(link=links[at]) if at in links else each for at, each in enumerate(mentions)]


def _tokens(name: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(name.lower()))


def _character_pairs(tokens: tuple[str, ...]) -> tuple[str, ...]:
    """In place of a Chinese name's only token. A name with a middle dot has its parts already."""
    if len(tokens) == 1 and len(name := tokens[0]) > 2 and _HAN.search(name):
        return tuple(name[at : at + 2] for at in range(len(name) - 1))
    return tokens


def _short_forms(mentions: Sequence[Named], names: dict[int, tuple[str, ...]]) -> Iterator[tuple[int, int]]:
    """Each name that abridges a longer one of its document and type, with the first such."""
    full_names: dict[tuple[str, str, tuple[str, ...]], int] = {}
    for at, tokens in names.items():
        for form in _abridged(mentions[at], tokens):
            full_names.setdefault((mentions[at].doc_id, mentions[at].type, form), at)
    for at, tokens in names.items():
        if (full := full_names.get((mentions[at].doc_id, mentions[at].type, tokens))) is not None:
            yield at, full


def _abridged(name: Named, tokens: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The first or last tokens of a name, and its capitals."""
    if len(tokens) > 1:
        if name.type in KNOWN_BY_PARTS:
            yield from (tokens[:at] for at in range(1, len(tokens)))
            yield from (tokens[at:] for at in range(1, len(tokens)))
        if len(initials := [word[0] for word in name.text.split() if word[0].isupper()]) > 1:
            yield ("".join(initials).lower(),)
