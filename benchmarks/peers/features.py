"""The features of `lti1-plain`, as a dict for each token, mention and pair of mentions."""

from bisect import bisect_left
from functools import cache
from typing import Any, NamedTuple

from benchmarks.peers.annotation import Sentence, Token
from features.similarity import dice
from pipeline.corpus.document import Mention

Features = dict[str, Any]
"""A value is a string, a flag, or several strings. CRFsuite and scikit-learn both take all three."""

WINDOW = [(at, f"lemma[{at}]", f"tag[{at}]", f"entity[{at}]") for at in range(-2, 3)]
QUOTES = {'"', "“", "”", "``", "''"}
DISTANCES = (0, 1, 3, 5)
spelling = cache(dice)


class Nugget(NamedTuple):
    mention: Mention
    words: list[Token]
    head: Token
    sentence: Sentence


def context_features(token: Token, sentence: Sentence, names: list[Token]) -> Features:
    """`names` are the sentence's tokens that lie in a named entity."""
    head_lemma, head_tag = (token.head.lemma, token.head.tag) if token.head else ("", "")
    found: Features = {
        "relation": token.relation,
        "head_lemma": head_lemma,
        "head_tag": head_tag,
        "relation+head_lemma": f"{token.relation}|{head_lemma}",
        "nearest_entity": "",
    }
    for distance, lemma, tag, entity in WINDOW:
        if 0 <= (at := token.place + distance) < len(sentence):
            word = sentence[at]
            found[lemma], found[tag] = word.lemma, word.tag
            if word.entity:
                found[entity] = word.entity
        else:
            found[lemma] = found[tag] = ""
    if token.head and token.head.entity:
        found["entity[head]"] = token.head.entity
    for child in token.children:
        found[f"child_relation={child.relation}"] = found[f"child_lemma={child.lemma}"] = True
        found[f"child_tag={child.tag}"] = found[f"child_relation+lemma={child.relation}|{child.lemma}"] = True
        if child.entity:
            found[f"entity[child]={child.entity}"] = True
    nearest = len(sentence)
    for name in names:
        if 0 < (distance := abs(name.place - token.place)) < nearest:
            nearest, found["nearest_entity"] = distance, name.entity
    return found


def token_features(sentence: Sentence) -> list[Features]:
    names = [token for token in sentence if token.entity]
    rows = [context_features(token, sentence, names) for token in sentence]
    for token, found in zip(sentence, rows, strict=True):
        found["word"], found["bias"] = token.word.lower(), True
        if token.entry.synonyms:
            found["synonym"], found["derived_form"] = token.entry.synonyms, token.entry.derived_forms
        for sense in token.entry.selected_senses:
            for other in rows[max(token.place - 5, 0) : token.place + 6]:
                if other is not found:
                    other[f"near:{sense}"] = True
    return rows


def realis_features(nugget: Nugget) -> Features:
    found = context_features(nugget.head, nugget.sentence, [token for token in nugget.sentence if token.entity])
    if _is_quoted(nugget.head, nugget.sentence):
        found["quoted"] = True
    return found


def _is_quoted(token: Token, sentence: Sentence) -> bool:
    before = [word.place for word in sentence[: token.place] if word.word in QUOTES]
    after = [word.place for word in sentence[token.place + 1 :] if word.word in QUOTES]
    if len(before) % 2 == 0 or not after:
        return False
    rest = sentence[after[0] + 1 :]
    return before[-1] > 0 or len(rest) > 1 or any(word.word.isalnum() for word in rest)


def pair_features(nugget: Nugget, antecedent: Nugget, between: int) -> Features:
    ours, theirs = nugget.head, antecedent.head
    found: Features = {
        "lemmas": _unordered(ours.lemma, theirs.lemma),
        "tags": _unordered(ours.tag, theirs.tag),
        "same_lemma": str(ours.lemma == theirs.lemma),
        "spelling": str(bisect_left((0.3, 0.5, 0.7), spelling(ours.lemma, theirs.lemma))),
        "sentence_distance": str(bisect_left(DISTANCES, ours.sentence - theirs.sentence)),
        "mentions_between": str(bisect_left(DISTANCES, between)),
        "realis": nugget.mention.realis or "",
    }
    types = (nugget.mention.type, antecedent.mention.type)
    for name, first, second in (
        ("type", *types),
        ("parent_type", types[0].partition("_")[0], types[1].partition("_")[0]),
        ("realis", nugget.mention.realis or "", antecedent.mention.realis or ""),
    ):
        found[f"{name}_pair"], found[f"same_{name}"] = _unordered(first, second), str(first == second)
    flags = {
        "same_word": ours.word.lower() == theirs.word.lower(),
        "headline+lead": (theirs.sentence, ours.sentence) == (0, 1),
        "same_token": ours is theirs,
    }
    if ours.lemma != theirs.lemma:
        flags["synonyms"] = not ours.entry.synsets.isdisjoint(theirs.entry.synsets)
        flags["derived"] = ours.lemma in theirs.entry.derived_forms or theirs.lemma in ours.entry.derived_forms
        flags["same_supersense"] = ours.entry.supersense == theirs.entry.supersense != ""
    if ours.sentence == theirs.sentence:
        flags["nested"] = _lies_under(ours, theirs) or _lies_under(theirs, ours)
        for lower, upper in ((ours, theirs), (theirs, ours)):
            if lower.head is upper:
                found["dependency"] = lower.relation
    elif ours.place == theirs.place:
        flags["repeated_sentence"] = [t.lemma for t in nugget.sentence] == [t.lemma for t in antecedent.sentence]
    return found | {name: True for name, holds in flags.items() if holds}


def _unordered(first: str, second: str) -> str:
    return f"{first}|{second}" if first < second else f"{second}|{first}"


def _lies_under(lower: Token, upper: Token) -> bool:
    return lower.head is not None and (lower.head is upper or _lies_under(lower.head, upper))
