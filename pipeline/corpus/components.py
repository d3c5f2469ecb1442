"""Hoppers from coreference links, for the formats that list links and not clusters."""

from collections.abc import Iterable, Sequence


def connected_components(links: Iterable[Sequence[str]]) -> dict[str, str]:
    """For each linked name, the one name that stands for everything it is linked with, directly or not."""
    parents: dict[str, str] = {}

    def root(name: str) -> str:
        while parents.setdefault(name, name) != name:
            parents[name] = parents[parents[name]]
            name = parents[name]
        return name

    for link in links:
        for name in link:
            parents[root(name)] = root(link[0])
    return {name: root(name) for name in parents}
