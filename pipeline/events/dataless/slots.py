"""The words that fill each slot of an event, by the role layer."""

import numpy as np
from scipy import sparse

from features import Tokens
from features.mentions import Mentions
from features.semantics import SLOTS, argument
from features.tokens import NONE

MODIFIERS = ("compound", "amod", "nmod", "nummod", "conj", "appos")
NAMES = {"place": ("GPE", "LOC", "FAC"), "time": ("DATE", "TIME")}  # which fill a slot that has no role
CONTENT_TAGS = ("NN", "VB", "JJ", "RB", "CD")


def predicates_of(mentions: Mentions) -> Tokens:
    """The word that bears each mention's roles: its head if that is a predicate, or else its last predicate."""
    words, head, last = mentions.words, mentions.head, np.full(len(mentions), NONE)
    predicates = words.only(words.roleset != "")
    np.maximum.at(last, predicates.rows, predicates.index)
    return head.at(np.where((head.roleset != "") | (last == NONE), head.index, last))


def clauses_of(tokens: Tokens) -> np.ndarray:
    """For each token, and for `NONE`, the nearest verb at or above it that heads a clause, or else its root."""
    is_head = tokens.tag.test(lambda tag: tag.startswith("VB")) & ~tokens.relation.isin(("aux", "auxpass", "amod"))
    above = np.append(np.where(is_head | (tokens.head == NONE), tokens.index, tokens.head), len(tokens))
    while not np.array_equal(above, higher := above[above]):
        above = higher
    return above


def slots_of(mentions: Mentions) -> dict[str, sparse.csr_array]:
    """For each slot and the clause, a row for each mention and a column for each token. Only content words count."""
    tokens, predicates = mentions.table.tokens, predicates_of(mentions)
    is_content = tokens.tag.test(lambda tag: tag.startswith(CONTENT_TAGS)) & ~tokens.relation.isin(("aux", "auxpass"))

    def marked(*parts: Tokens) -> sparse.csr_array:
        rows, index = np.concatenate([[part.rows, part.index] for part in parts], axis=1)
        return _marks(rows[index != NONE], index[index != NONE], (len(mentions), len(tokens)))

    def phrase(heads: Tokens) -> sparse.csr_array:
        children = heads.children
        return marked(heads, children.only(children.relation.isin(MODIFIERS))).multiply(is_content).tocsr()

    words, clauses, size = mentions.words, clauses_of(tokens), len(tokens) + 1
    action = marked(words.only(is_content[words.index] | (words.index == predicates.index[words.rows])))
    found = {"action": (action + marked(predicates.child("neg"))).sign()}
    members = _marks(clauses[:-1][is_content], np.flatnonzero(is_content), (size, len(tokens)))
    clause = members[clauses[predicates.index]]
    for slot, roles in SLOTS.items():
        found[slot] = phrase(predicates.follow("arguments").only(predicates.argument_roles.isin(roles)))
        if slot in NAMES:
            is_empty = ~argument(predicates, slot).exists
            found[slot] += clause.multiply(tokens.entity.isin(NAMES[slot])).tocsr().multiply(is_empty[:, None])
    return found | {"clause": clause}


def _marks(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape)
