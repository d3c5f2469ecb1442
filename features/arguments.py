"""The phrases that may be arguments of a predicate, and how the parse joins each to it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from features.columns import Column, binned, ranges
from features.declaration import Feature, feature
from features.tokens import Tokens

ANCESTORS = 4  # how far up from the predicate the search goes
SIBLINGS = 8  # how many dependents on either side it takes at each level, which keeps it linear
NEVER = ("punct", "det", "cc", "mark", "case", "auxpass")
PREPOSITIONS = ("prep", "agent", "dative")


@dataclass(frozen=True, eq=False)
class Candidates:
    """A row for each predicate and phrase, ordered by predicate and then by the phrase's place."""

    which: np.ndarray  # the predicate's number among those that were given
    predicate: Tokens
    phrase: Tokens  # its syntactic head, so a preposition rather than its object
    fork: Tokens  # the lowest token above both, which may be either
    ascent: np.ndarray  # a hash of the relations from the predicate up to the fork; 0 for none

    @classmethod
    def of(cls, predicates: Tokens) -> Candidates:
        """The predicate's dependents, its ancestors, and their dependents (after Xue and Palmer 2004)."""
        tokens, size = predicates.everything, len(predicates.table)
        dependents = np.flatnonzero(~tokens.relation.isin(NEVER) & tokens.at(tokens.head).exists)
        keys = np.sort(tokens.head[dependents] * size + dependents)
        which, below, fork = np.arange(len(predicates)), predicates.index, predicates.index
        ascent, found = np.zeros(len(which), np.uint64), []
        for _ in range(ANCESTORS + 1):
            first, middle, last = (np.searchsorted(keys, fork * size + place) for place in (0, below, size))
            members, owner = ranges(np.maximum(first, middle - SIBLINGS), np.minimum(last, middle + SIBLINGS + 1))
            phrase, owner = np.append(keys[members] % size, fork), np.append(owner, np.arange(len(fork)))
            found.append([each[phrase != below[owner]] for each in (which[owner], phrase, fork[owner], ascent[owner])])
            step = tokens.at(fork)
            climbed = ascent * np.uint64(31) + step.relation.hashes
            ascent = np.where(
                (step.relation == "conj") & (tokens.at(below).relation == "conj") & (ascent > 0), ascent, climbed
            )
            which, below, fork, ascent = (
                each[tokens.at(step.head).exists] for each in (which, fork, step.head, ascent)
            )
        which, phrase, fork, ascent = map(np.concatenate, zip(*found, strict=True))
        unsorted = cls(which, tokens.at(predicates.index[which]), tokens.at(phrase), tokens.at(fork), ascent)
        return unsorted.take(np.argsort(which * size + phrase))

    def __len__(self) -> int:
        return len(self.which)

    def take(self, rows: np.ndarray) -> Candidates:
        predicate, phrase, fork = (each.at(each.index[rows]) for each in (self.predicate, self.phrase, self.fork))
        return Candidates(self.which[rows], predicate, phrase, fork, self.ascent[rows])

    @cached_property
    def content(self) -> Tokens:
        """The object of a preposition that has one, and the phrase's head otherwise."""
        inner = self.phrase.child("pobj", "pcomp")
        is_inner = inner.exists & self.phrase.relation.isin(PREPOSITIONS) & (self.phrase.index != self.fork.index)
        return self.phrase.at(np.where(is_inner, inner.index, self.phrase.index))

    @cached_property
    def marker(self) -> Column:
        """The preposition, or the word that introduces a clause."""
        return self.phrase.child("mark", "aux").lemma.where(self.content.index == self.phrase.index, self.phrase.lemma)

    @cached_property
    def path(self) -> np.ndarray:
        """A hash of the relations up from the predicate and down to the phrase, and of the side that it lies on."""
        descent = self.phrase.relation.hashes * (self.phrase.index != self.fork.index)
        return self.ascent * np.uint64(1021) + descent + (self.phrase.index < self.predicate.index)


def voice(predicates: Tokens) -> np.ndarray:
    """0 for a noun or the like, 1 for an adjective, 2 for an active verb and 3 for a passive one."""
    is_verb = predicates.tag.test(lambda tag: tag.startswith("VB"))
    is_bare_participle = (predicates.tag == "VBN") & (predicates.child("aux").lemma != "have")
    is_bare_participle &= ~predicates.child("nsubj", "dobj").exists
    is_passive = predicates.child("auxpass", "nsubjpass").exists | is_bare_participle
    return np.where(is_verb, 2 + is_passive, predicates.tag.test(lambda tag: tag.startswith("JJ")))


def path_features(candidates: Candidates) -> Iterator[Feature]:
    """What the parse and the phrase's words say of its role, whatever the predicate means. Needs `supersense`."""
    predicate, phrase, fork = candidates.predicate, candidates.phrase, candidates.fork
    content, marker, path, form = candidates.content, candidates.marker, candidates.path, voice(predicate)
    yield feature("path+voice", path, form)
    yield feature("path+tags", path, predicate.tag, phrase.tag)
    yield feature("path+lemma", path, phrase.lemma)
    yield feature("path+voice+marker", path, form, marker)
    yield feature("path+fork", path, fork.lemma)
    yield feature("path+relation", path, predicate.relation, form)
    yield feature("path+distance", path, binned(abs(phrase.index - predicate.index), 1, 2, 4, 8, 16))
    yield feature(
        "path+own_arguments", path, form, predicate.child("nsubj", "nsubjpass").exists, predicate.child("dobj").exists
    )
    yield feature("path+fork_object", path, fork.child("dobj").exists)
    yield feature("content", content.lemma)
    yield feature("marker+content", marker, content.lemma)
    yield feature("marker+supersense", marker, content.supersense, content.tag)
