"""Which rolesets a word may have, and what is known of each."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

import numpy as np

from features import Column, Tokens
from features.columns import Vocabulary
from pipeline.roles.frame_files import Roleset

WORD_CLASSES = {"NN": "n", "VB": "v", "JJ": "j"}


@dataclass(frozen=True)
class Inventory:
    """An entry is a lemma, perhaps with a particle, and its word class: "attack n", "give_up v"."""

    senses: dict[str, list[str]]  # each entry's rolesets, the most frequent first
    signatures: dict[str, str]
    verb_classes: dict[str, str]

    @classmethod
    def of(cls, rolesets: list[Roleset], uses: Iterable[tuple[str, str]] = ()) -> Self:
        """From the frame files, and the entry and roleset of each predicate of a corpus."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for roleset in sorted(rolesets, key=lambda roleset: roleset.name.rpartition(".")[2]):
            for alias in roleset.aliases:
                counts[alias][roleset.name] = 0
        for entry, name in uses:
            counts[entry][name] += 1
        return cls(
            {entry: [name for name, _ in counts[entry].most_common()] for entry in sorted(counts)},
            {roleset.name: roleset.signature for roleset in rolesets},
            {roleset.name: roleset.verb_class for roleset in rolesets if roleset.verb_class},
        )

    def entries(self, tokens: Tokens) -> Column:
        lemma, particle, kind = tokens.lemma, tokens.child("prt").lemma, word_class(tokens)
        _, rows, codes = np.unique((lemma.codes.astype(np.int64) << 32 | particle.codes) * 4 + kind, True, True)
        names = ["", *WORD_CLASSES.values()]
        distinct = zip(lemma.take(rows).to_list(), particle.take(rows).to_list(), kind[rows].tolist(), strict=True)
        entries = [
            phrasal if (phrasal := f"{word}_{extra} {names[at]}") in self.senses else f"{word} {names[at]}"
            for word, extra, at in distinct
        ]
        return Column(codes, Vocabulary(entries))

    def rolesets(self, entry: str) -> list[str]:
        """An unknown entry borrows from its lemma in another word class, or else gets the sense 01."""
        lemma = entry.rpartition(" ")[0]
        for known in (entry, f"{lemma} v", f"{lemma} n", f"{lemma} j"):
            if known in self.senses:
                return self.senses[known]
        return [f"{lemma}.01"]


def word_class(tokens: Tokens) -> np.ndarray:
    """The place in `WORD_CLASSES` counted from 1, or 0 for a word that cannot be a predicate."""
    tags = tokens.tag.map(lambda tag: tag[:2])
    return np.select([tags == tag for tag in WORD_CLASSES], range(1, len(WORD_CLASSES) + 1))
