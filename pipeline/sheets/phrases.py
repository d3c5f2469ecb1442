"""The phrases that are an event's subject, object, place and time."""

import numpy as np

from features import Mentions, Tokens
from features.semantics import SLOTS, argument
from features.tokens import NONE
from pipeline.events.dataless.slots import NAMES, predicates_of, slots_of

COLUMNS = ("lemma", "relation", "entity", "roleset", "arguments", "argument_roles")
ASIDES = ("relcl", "acl", "advcl", "appos", "parataxis", "punct", "case", "dep")  # no phrase begins or ends in one
PREPOSITIONS = {
    "subject": ("by",),
    "object": ("of", "on", "against"),
    "place": ("in", "at", "near", "outside", "inside", "across", "into", "to"),
}
DEPENDENTS = {"subject": ("nsubj", "poss"), "object": ("dobj", "nsubjpass"), "time": ("npadvmod",)}


def phrases_of(mentions: Mentions) -> dict[str, tuple[Tokens, Tokens]]:
    """For each slot, the first and the last token of each mention's phrase, which stops short of the trigger."""
    left, right = _edges(mentions.table.tokens)
    found = {}
    for slot, heads in _heads(mentions).items():
        first, last = left[heads.index], right[heads.index]
        if slot in NAMES:  # "after the war" is not "the war"
            first = np.where((heads.relation == "pobj") & (heads.head == first - 1), heads.head, first)
        first = np.where(heads.index > mentions.last.index, np.maximum(first, mentions.last.index + 1), first)
        last = np.where(heads.index < mentions.first.index, np.minimum(last, mentions.first.index - 1), last)
        found[slot] = heads.at(first), heads.at(last)
    return found


def _heads(mentions: Mentions) -> dict[str, Tokens]:
    """By the role layer. Failing that, a name of the clause is the place or time, and the parse tells the others."""
    predicates, words = predicates_of(mentions), slots_of(mentions)
    heads = {}
    for slot in SLOTS:
        if slot in NAMES:
            other = _first(_circumstances(predicates, slot, *words[slot].nonzero()), len(mentions))
        else:
            other = np.where(predicates.roleset == "", _by_parse(predicates, slot), NONE)
        labelled = argument(predicates, slot)
        heads[slot] = labelled.at(np.where(labelled.exists, labelled.index, other))
    return heads


def _circumstances(predicates: Tokens, slot: str, rows: np.ndarray, index: np.ndarray) -> Tokens:
    """Of the names of places or times, those that say where or when. In "Peru said", Peru does not."""
    names = Tokens(predicates.table, index, rows)
    is_bare = names.relation.isin(DEPENDENTS.get(slot, ())) & (names.at(names.head).tag.prefix(2) == "VB")
    return names.only(_follows_preposition(names, slot) | is_bare)


def _by_parse(triggers: Tokens, slot: str) -> np.ndarray:
    own, lower = triggers.child(*DEPENDENTS[slot]), triggers.children.children
    return np.where(own.exists, own.index, _first(lower.only(_follows_preposition(lower, slot)), len(triggers)))


def _follows_preposition(tokens: Tokens, slot: str) -> np.ndarray:
    is_object = tokens.relation == "pobj"
    return is_object & tokens.at(tokens.head).lemma.isin(PREPOSITIONS[slot]) if slot in PREPOSITIONS else is_object


def _first(tokens: Tokens, count: int) -> np.ndarray:
    """The index of each row's earliest token."""
    found = np.full(count, len(tokens.table))
    np.minimum.at(found, tokens.rows, tokens.index)
    return np.where(found < len(tokens.table), found, NONE)


def _edges(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """Where the phrase of each token, and of `NONE`, begins and ends."""
    left, right = (np.append(tokens.index, NONE) for _ in range(2))
    rising = members = tokens.only(~tokens.relation.isin(ASIDES) & (tokens.head != NONE))
    is_member = np.isin(tokens.index, members.index)
    while len(rising):  # `rows` stays the token that each started from
        np.minimum.at(left, rising.head, rising.rows)
        np.maximum.at(right, rising.head, rising.rows)
        rising = rising.at(rising.head).only(is_member[rising.head])
    return left, right
