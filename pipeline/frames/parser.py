"""Two linear decisions in turn: the frame of each target, and the role of each phrase near it."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from features import Column, Tokens
from features.arguments import Candidates
from features.columns import Vocabulary, running_count
from features.matrix import FeatureMatrix
from learners.ranker import NO_LABEL, Menus, Ranker
from pipeline.frames import evidence
from pipeline.frames.lexicon import Entry, Lexicon, Options

FACTS, WEIGHTS = "facts.json", "weights.npz"
Question = tuple[FeatureMatrix, Menus]


class Elements(NamedTuple):
    """Frame elements, in the order of their targets."""

    which: np.ndarray  # the target's number
    heads: np.ndarray  # token rows
    roles: np.ndarray


@dataclass
class FrameParser:
    frames: list[str]
    roles: list[str]  # the first is empty, for a phrase that is no element
    lexicon: Lexicon
    frame_roles: list[list[int]] = field(default_factory=list)  # the roles that each frame may give
    paths: list[int] = field(default_factory=list)  # the hashes of the paths at whose end an element may be
    silent: list[str] = field(default_factory=list)  # the usages that are in the lexicon but seldom evoke a frame
    rankers: dict[str, Ranker] = field(default_factory=dict)

    def targets(self, tokens: Tokens, options: Options) -> Tokens:
        listed = tokens.at(np.flatnonzero(options.exact))
        is_phrase = options.phrase.take(listed.index) != ""
        return tokens.at(listed.index[is_phrase | ~usage(listed).isin(self.silent)])

    def choose_frames(self, targets: Tokens, options: Options) -> np.ndarray:
        """`NO_LABEL` for a target that the lexicon lacks."""
        frames = first_choices(options.menus)[targets.index]
        ambiguous = np.diff(options.menus.bounds)[targets.index] > 1
        question = self.ask_frames(targets.at(targets.index[ambiguous]), options, np.zeros(ambiguous.sum(), bool))
        frames[ambiguous], _ = self.rankers["frames"].predict(*question)
        return frames

    def find_elements(self, targets: Tokens, frames: np.ndarray) -> Elements:
        """Of a target's phrases with one role, only the likeliest keeps it."""
        found = self.candidates(targets)
        roles, certainty = self.rankers["roles"].predict(*self.ask_roles(found, frames, np.zeros(len(frames), bool)))
        kept = np.flatnonzero(roles)
        kept = kept[np.argsort(-certainty[kept], kind="stable")]
        kept = np.sort(kept[running_count(found.which[kept], roles[kept]) == 0])
        return Elements(found.which[kept], found.content.index[kept], roles[kept])

    def candidates(self, targets: Tokens) -> Candidates:
        found = all_candidates(targets)
        return found.take(np.flatnonzero(np.isin(found.path, np.array(self.paths, np.uint64))))

    def ask_frames(self, targets: Tokens, options: Options, is_example: np.ndarray) -> Question:
        features = evidence.frame_features(targets, options.phrase.take(targets.index), is_example)
        return FeatureMatrix.from_features(len(targets), features), options.menus._replace(menu=targets.index)

    def ask_roles(self, candidates: Candidates, frames: np.ndarray, is_example: np.ndarray) -> Question:
        frame = Column(frames[candidates.which], Vocabulary(self.frames))
        features = evidence.role_features(candidates, frame, is_example[candidates.which])
        return FeatureMatrix.from_features(len(candidates), features), Menus.of(self.frame_roles, frame.codes)

    def save(self, folder: Path) -> None:
        facts = vars(self) | {"lexicon": self.lexicon.entries}
        del facts["rankers"]
        weights = {name: ranker.weights_ for name, ranker in self.rankers.items()}
        (folder / FACTS).write_text(json.dumps(facts, separators=(",", ":")) + "\n")
        np.savez_compressed(folder / WEIGHTS, allow_pickle=False, **weights)

    @classmethod
    def load(cls, folder: Path) -> Self:
        facts = json.loads((folder / FACTS).read_text())
        facts["lexicon"] = Lexicon([Entry(*entry) for entry in facts["lexicon"]])
        with np.load(folder / WEIGHTS) as arrays:
            return cls(**facts, rankers={name: Ranker.of(weights) for name, weights in arrays.items()})


def usage(tokens: Tokens) -> Column:
    """The lemma and the tag's first letters, or "aux" for an auxiliary verb."""
    kind = tokens.tag.map(lambda tag: tag[:2]).where(~tokens.relation.isin(("aux", "auxpass")), "aux")
    _, rows, codes = np.unique(tokens.lemma.codes.astype(np.int64) << 32 | kind.codes, True, True)
    pairs = zip(tokens.lemma.take(rows).to_list(), kind.take(rows).to_list(), strict=True)
    return Column.of(list(map(" ".join, pairs))).take(codes)


def first_choices(menus: Menus) -> np.ndarray:
    return np.where(np.diff(menus.bounds) > 0, np.append(menus.labels, NO_LABEL)[menus.bounds[:-1]], NO_LABEL)


def all_candidates(targets: Tokens) -> Candidates:
    """The phrases near each target, and the target itself: "missile" is the Weapon of its own frame."""
    near = Candidates.of(targets)
    which = np.append(near.which, np.arange(len(targets)))
    phrase, fork = (targets.at(np.append(each.index, targets.index)) for each in (near.phrase, near.fork))
    ascent = np.append(near.ascent, np.zeros(len(targets), np.uint64))
    found = Candidates(which, targets.at(targets.index[which]), phrase, fork, ascent)
    return found.take(np.lexsort((phrase.index, which)))
