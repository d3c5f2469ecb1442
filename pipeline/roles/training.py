"""Learning the labeller from PropBank's propositions over our own parse, so that it learns the parser's mistakes."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from features import Column, Tokens
from features.arguments import Candidates
from features.tokens import NONE
from learners.ranker import Ranker
from pipeline.annotation.reading import read_tokens
from pipeline.roles.evidence import COLUMNS
from pipeline.roles.frame_files import Roleset, read_frame_files
from pipeline.roles.gold import GoldPredicate, gold_predicates
from pipeline.roles.inventory import WORD_CLASSES, Inventory
from pipeline.roles.labeller import Labeller, possible_predicates

PATH_USES, PATH_SHARE = 2, 0.02  # a path is kept if it leads to an argument so often, and in such a share of cases


def train(out: Path, *, corpus: Path, layers: Mapping[str, Path], frames: Path) -> None:
    tokens = read_tokens(layers, COLUMNS)
    fit(tokens, gold_predicates(corpus, tokens), read_frame_files(frames)).save(out)


def fit(tokens: Tokens, gold: list[GoldPredicate], rolesets: list[Roleset]) -> Labeller:
    words = possible_predicates(tokens)
    possible = set(words.index.tolist())
    gold = sorted({each.row: each for each in gold if each.row in possible}.values())
    predicates, names = tokens.at(np.array([each.row for each in gold], int)), [each.roleset for each in gold]

    listed = Inventory.of(rolesets)
    entries = listed.entries(predicates)
    uses = list(zip(entries.to_list(), names, strict=True))
    inventory = Inventory.of(rolesets, uses)
    ranks = np.array([inventory.senses[entry].index(name) for entry, name in uses])

    candidates = Candidates.of(predicates)
    roles, answers = np.unique(["", *_roles_of(candidates, gold)], return_inverse=True)
    paths = _useful_paths(candidates.path, answers[1:])
    kept = np.flatnonzero(np.isin(candidates.path, np.array(list(map(int, paths)), np.uint64)))

    labeller = Labeller(inventory, _listings(listed), roles.tolist(), paths)
    labeller.rankers = {
        "predicates": Ranker(bits=21).fit(*labeller.ask_predicates(words), np.isin(words.index, predicates.index)),
        "senses": Ranker(bits=22).fit(*labeller.ask_senses(predicates, entries), ranks),
        "roles": Ranker(bits=23).fit(*labeller.ask_roles(candidates.take(kept), Column.of(names)), answers[1:][kept]),
    }
    return labeller


def _listings(inventory: Inventory) -> dict[str, str]:
    lemmas = dict.fromkeys(entry.rpartition(" ")[0] for entry in inventory.senses)
    return {
        lemma: "".join(kind for kind in WORD_CLASSES.values() if f"{lemma} {kind}" in inventory.senses)
        for lemma in lemmas
    }


def _roles_of(candidates: Candidates, gold: list[GoldPredicate]) -> list[str]:
    """A gold argument goes to the candidate within its span that dominates the most tokens."""
    roles, sizes = [""] * len(candidates), _subtree_sizes(candidates.phrase.everything)[candidates.phrase.index]
    heads, bounds = candidates.content.index.tolist(), np.searchsorted(candidates.which, np.arange(len(gold) + 1))
    for predicate, first, last in zip(gold, bounds, bounds[1:], strict=False):
        for role, span in predicate.arguments:
            if inside := [row for row in range(first, last) if heads[row] in span]:
                roles[max(inside, key=sizes.__getitem__)] = role
    return roles


def _subtree_sizes(tokens: Tokens) -> np.ndarray:
    sizes, above = np.zeros(len(tokens), int), tokens.index
    while len(above := above[above != NONE]):
        np.add.at(sizes, above, 1)
        above = tokens.at(above).head
    return sizes


def _useful_paths(paths: np.ndarray, roles: np.ndarray) -> dict[str, list[int]]:
    """In rising order of their hashes, each with the roles that it was seen with, and with none."""
    seen: dict[int, Counter[int]] = defaultdict(Counter)
    for path, role in zip(paths.tolist(), roles.tolist(), strict=True):
        seen[path][role] += 1
    return {
        str(path): sorted({0, *counts})
        for path, counts in sorted(seen.items())
        if counts.total() - counts[0] >= max(PATH_USES, PATH_SHARE * counts.total())
    }
