"""Three linear decisions in turn: which words are predicates, their rolesets, and the role of each nearby phrase."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from features import Column, Tokens
from features.arguments import Candidates
from features.columns import Vocabulary, running_count
from features.matrix import FeatureMatrix
from learners.ranker import Menus, Ranker
from pipeline.roles import evidence
from pipeline.roles.inventory import Inventory, word_class

FACTS, WEIGHTS = "facts.json", "weights.npz"
TRANSITIVE = "0PAG 1PPT"  # the signature that a roleset of no frame file is given
EVENT_SUPERSENSES = ("noun.act", "noun.event", "noun.phenomenon", "noun.process")
ACTION_SUFFIX = re.compile(r"((?<!th)ing|[st]ion|ment)$")  # for nouns that WordNet lacks, but not "something"

Question = tuple[FeatureMatrix, Menus]


class Labelling(NamedTuple):
    """Predicates in the order of the text, and their arguments in the order of the predicates. All are token rows."""

    predicates: np.ndarray
    rolesets: Column
    owners: np.ndarray  # each argument's predicate
    heads: np.ndarray
    roles: Column


@dataclass
class Labeller:
    inventory: Inventory
    listings: dict[str, str]  # the word classes in which the frame files list each lemma
    roles: list[str]  # the first is empty, for a phrase that is no argument
    paths: dict[str, list[int]]  # the roles that a phrase may take, by the hash of its path; other paths give none
    rankers: dict[str, Ranker] = field(default_factory=dict)

    def label(self, tokens: Tokens) -> Labelling:
        predicates = self._predicates(possible_predicates(tokens))
        rolesets = self._rolesets(predicates)
        candidates = self.candidates(predicates)
        roles, certainty = self.rankers["roles"].predict(*self.ask_roles(candidates, rolesets))
        kept = self._consistent(candidates.which, roles, certainty)
        owners, heads = candidates.predicate.index[kept], candidates.content.index[kept]
        return Labelling(predicates.index, rolesets, owners, heads, Column(roles[kept], Vocabulary(self.roles)))

    def candidates(self, predicates: Tokens) -> Candidates:
        found = Candidates.of(predicates)
        return found.take(np.flatnonzero(np.isin(found.path, self._path_hashes())))

    def ask_predicates(self, words: Tokens) -> Question:
        features = evidence.predicate_features(words, words.lemma.map(lambda lemma: self.listings.get(lemma, "")))
        return FeatureMatrix.from_features(len(words), features), Menus.of([[0, 1]], np.zeros(len(words)))

    def ask_senses(self, predicates: Tokens, entries: Column) -> Question:
        menus = [range(len(self.inventory.rolesets(entry))) for entry in entries.vocabulary.strings]
        features = evidence.sense_features(predicates, entries)
        return FeatureMatrix.from_features(len(predicates), features), Menus.of(menus, entries.codes)

    def ask_roles(self, candidates: Candidates, rolesets: Column) -> Question:
        signatures = rolesets.map(lambda name: self.inventory.signatures.get(name, TRANSITIVE))
        classes = rolesets.map(lambda name: self.inventory.verb_classes.get(name, ""))
        columns = (column.take(candidates.which) for column in (rolesets, signatures, classes))
        menus = Menus.of(list(self.paths.values()), np.searchsorted(self._path_hashes(), candidates.path))
        return FeatureMatrix.from_features(len(candidates), evidence.role_features(candidates, *columns)), menus

    def save(self, folder: Path) -> None:
        facts = {"inventory": vars(self.inventory), "listings": self.listings, "roles": self.roles, "paths": self.paths}
        (folder / FACTS).write_text(json.dumps(facts, separators=(",", ":")) + "\n")
        weights: dict[str, Any] = {name: ranker.weights_ for name, ranker in self.rankers.items()}
        np.savez_compressed(folder / WEIGHTS, **weights)

    @classmethod
    def load(cls, folder: Path) -> Self:
        facts = json.loads((folder / FACTS).read_text())
        with np.load(folder / WEIGHTS) as arrays:
            rankers = {name: Ranker.of(weights) for name, weights in arrays.items()}
        return cls(Inventory(**facts.pop("inventory")), **facts, rankers=rankers)

    def _path_hashes(self) -> np.ndarray:
        return np.array(list(map(int, self.paths)), np.uint64)

    def _predicates(self, words: Tokens) -> Tokens:
        is_predicate, _ = self.rankers["predicates"].predict(*self.ask_predicates(words))
        return words.at(words.index[(is_predicate == 1) | is_eventive(words)])

    def _rolesets(self, predicates: Tokens) -> Column:
        entries = self.inventory.entries(predicates)
        ranks, _ = self.rankers["senses"].predict(*self.ask_senses(predicates, entries))
        menus = [self.inventory.rolesets(entry) for entry in entries.vocabulary.strings]
        starts = np.cumsum([0, *map(len, menus)])
        return Column.of([name for menu in menus for name in menu]).take(starts[entries.codes] + ranks)

    def _consistent(self, predicates: np.ndarray, roles: np.ndarray, certainty: np.ndarray) -> np.ndarray:
        """The rows that are arguments. Of a predicate's phrases with one numbered role, only the likeliest is."""
        found = np.flatnonzero(roles)
        found = found[np.argsort(-certainty[found], kind="stable")]
        is_numbered = np.array([role[-1:].isdigit() and not role.startswith("C-") for role in self.roles])
        return np.sort(found[~is_numbered[roles[found]] | (running_count(predicates[found], roles[found]) == 0)])


def possible_predicates(tokens: Tokens) -> Tokens:
    return tokens.at(np.flatnonzero(word_class(tokens)))


def is_eventive(words: Tokens) -> np.ndarray:
    """Verbs and nouns of events. PropBank leaves many of them unmarked, but an event system cannot do without them."""
    is_coined = words.tag.isin(("NN", "NNS")) & (words.supersense == "")
    is_coined &= words.lemma.test(ACTION_SUFFIX.search)
    return words.tag.test(lambda tag: tag.startswith("VB")) | words.supersense.isin(EVENT_SUPERSENSES) | is_coined
