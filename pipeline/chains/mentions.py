"""The names, nominals and pronouns of some documents, with all that the sieves ask about them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from features import Column, Tokens
from pipeline.chains.names import Words, find_names, is_proper_noun

NAME, NOMINAL, PRONOUN = "name", "nominal", "pronoun"
PERSON, ORGANIZATION, PLACE = "person", "organization", "place"

NAME_KINDS = {"PERSON": PERSON, "ORG": ORGANIZATION, "GPE": PLACE, "LOC": PLACE, "FAC": PLACE}
NOUN_KINDS = {  # by the WordNet hypernyms of a noun's first sense. A later line wins
    ORGANIZATION: ("organization.n.01", "group.n.01"),
    PLACE: (
        *("region.n.03", "political_unit.n.01", "land.n.04", "body_of_water.n.01", "geological_formation.n.01"),
        *("building.n.01", "facility.n.01"),
    ),
    PERSON: ("person.n.01", "people.n.01"),
}
GENDERS = {
    "male": ("male.n.02", "father.n.01", "male_offspring.n.01", "male_sibling.n.01", "husband.n.01", "king.n.01"),
    "female": ("female.n.02", "mother.n.01", "female_offspring.n.01", "female_sibling.n.01"),
}
TITLES = dict.fromkeys(("mr", "sir", "lord"), "male") | dict.fromkeys(("mrs", "ms", "miss", "lady"), "female")
DEFINITE = ("the", "this", "that", "these", "those")
MODIFIERS = ("amod", "compound", "nmod", "nummod", "poss")
SUBJECTS = ("nsubj", "nsubjpass")


@dataclass(eq=False, slots=True)
class Mention:
    row: int  # of the head token
    form: str
    words: Words  # in lower case: the name, the pronoun, or the modifiers and then the noun's lemma
    type: str  # of a name
    kind: str  # a person, an organization, a place, or empty for anything else
    gender: str
    plural: bool
    definite: bool
    capitals: bool  # the head is all in upper case
    sentence: int
    governor: int  # a row
    relation: str
    equated: int  # the row that an apposition or a copula equates it with, or -1
    senses: frozenset[str]  # WordNet synsets of the head
    hypernyms: frozenset[str]


def mentions_by_document(tokens: Tokens) -> Iterator[list[Mention]]:
    whole_names, inner_names = find_names(tokens)
    names, free = whole_names | inner_names, tokens.entity == ""
    is_noun = (
        tokens.tag.test(lambda tag: tag.startswith("NN")) & tokens.word.test(_has_letter) & ~is_proper_noun(tokens)
    )
    is_nominal = free & is_noun & (tokens.relation != "compound")
    forms = np.select([is_nominal, free & tokens.tag.isin(("PRP", "PRP$"))], [NOMINAL, PRONOUN], "")
    forms[list(names)] = NAME
    heads = tokens.at(np.flatnonzero(forms != ""))
    is_name, is_pronoun = forms[heads.index] == NAME, forms[heads.index] == PRONOUN

    children = heads.children
    modifiers = _lists(children.only(children.relation.isin(MODIFIERS)).lemma, len(heads))
    last_words = heads.word.map(str.lower).where(is_pronoun, heads.lemma).to_list()
    phrases = [
        names.get(row) or (*before, last)
        for row, before, last in zip(heads.index.tolist(), modifiers, last_words, strict=True)
    ]
    types = heads.entity.where(np.isin(heads.index, list(whole_names)))
    kinds = _by_hypernym(heads, NOUN_KINDS).where(~is_name, types.map(lambda type: NAME_KINDS.get(type, "")))
    titles = heads.child("compound").word.map(lambda word: TITLES.get(word.lower().rstrip("."), ""))
    columns = (
        heads.index.tolist(),
        forms[heads.index].tolist(),
        phrases,
        types.to_list(),
        kinds.to_list(),
        titles.where(is_name, _by_hypernym(heads, GENDERS)).to_list(),
        heads.tag.isin(("NNS", "NNPS")).tolist(),
        (heads.child("det").lemma.isin(DEFINITE) | heads.child("poss").exists).tolist(),
        heads.word.test(str.isupper).tolist(),
        heads.sentence.tolist(),
        heads.head.tolist(),
        heads.relation.to_list(),
        _equated(heads).tolist(),
        map(frozenset, _lists(heads.synsets, len(heads))),
        map(frozenset, _lists(heads.only(is_name).hypernyms, len(heads))),
    )
    mentions = list(map(Mention, *columns))
    for first, stop in pairwise(np.searchsorted(heads.index, tokens.table.document_bounds)):
        yield mentions[first:stop]


def _has_letter(word: str) -> bool:
    return any(map(str.isalpha, word))


def _by_hypernym(heads: Tokens, classes: dict[str, tuple[str, ...]]) -> Column:
    codes = np.zeros(len(heads), np.intp)
    for code, synsets in enumerate(classes.values(), 1):
        codes[heads.having("hypernyms", synsets)] = code
    return Column.of(["", *classes]).take(codes)


def _equated(heads: Tokens) -> np.ndarray:
    governor = heads.at(heads.head)
    is_predicate = (heads.relation == "attr") & ~governor.child("neg").exists
    return np.select([heads.relation == "appos", is_predicate], [governor.index, governor.child("nsubj").index], -1)


def _lists(column: Column, size: int) -> Iterator[list[str]]:
    """Each row's strings, of a column that has several for a row."""
    assert column.owner is not None
    strings = column.to_list()
    return (strings[a:b] for a, b in pairwise(np.searchsorted(column.owner, np.arange(size + 1)).tolist()))
