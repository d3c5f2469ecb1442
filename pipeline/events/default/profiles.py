"""A word and its context in several views, each a row, so that two words are alike as far as their rows agree."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from scipy import sparse

from features import Column, Tokens
from features.content import AUXILIARIES
from features.vectors import matrix
from pipeline.encoders.layer import stored_vectors
from pipeline.events.dataless.spaces import embed, unit

Profiles = dict[str, Any]
"""Each view as a dense or a sparse matrix, with a row for each word."""

WIDTH = 2**17  # what hashes are folded into
STEM = 5  # letters
REACH = 3
TAGS = ("NN", "NNS", "NNP", "NNPS", "JJ", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ")
RELATIONS = ("ROOT", "compound", "amod", "pobj", "dobj", "nsubj", "nsubjpass", "acl", "xcomp", "acomp")
SUPERSENSES = ("noun.act", "noun.event", "noun.person", "noun.artifact", "noun.communication", "verb.stative", "")
THEMES = ("dobj", "nsubjpass", "compound", "amod", "acomp", "oprd")


def is_meaningful(tokens: Tokens) -> np.ndarray:
    """Nouns, verbs and adjectives, other than auxiliaries."""
    is_open = tokens.tag.test(lambda tag: tag.startswith(("NN", "VB", "JJ"))) & ~tokens.lemma.isin(AUXILIARIES)
    return is_open & ~tokens.relation.isin(("aux", "auxpass")) & tokens.word.test(lambda word: word[:1].isalpha())


def stems(words: Column) -> np.ndarray:
    return folded(words.map(lambda word: word[:STEM].lower()).hashes)


def folded(hashes: np.ndarray) -> np.ndarray:
    return (hashes % np.uint64(WIDTH)).astype(np.int32)


def marks(rows: np.ndarray, columns: np.ndarray, size: int, values: Any = 1, width: int = WIDTH) -> sparse.csr_array:
    return sparse.csr_array((np.full(len(rows), values, np.float32), (rows, columns)), (size, width))


def governors(words: Tokens) -> Tokens:
    """Through any preposition."""
    head = words.at(words.head)
    return head.at(np.where(words.relation == "pobj", head.head, head.index))


def dependents(words: Tokens) -> list[Tokens]:
    """Their children, the objects of their prepositions, and what modifies those."""
    children = words.children
    below = children.children
    return [children, below.only(below.relation.isin(("pobj", "compound", "amod", "conj")))]


def profiles_of(tokens: Tokens, rows: np.ndarray, background: Mapping[str, np.ndarray]) -> Profiles:
    """`background` has how rare each stem is in ordinary text, and for an encoder its vectors' mean and spread."""
    words, size, everyone = tokens.at(rows), len(rows), np.arange(len(rows))
    stem, vectors = stems(tokens.lemma), matrix(tokens.vector)
    vectors = vectors if vectors.shape[1] else np.zeros((len(tokens), background["vector_width"][0]), np.float32)
    weight = background["rarity"][stem] * is_meaningful(tokens)
    bags = marks(tokens.index, stem, len(tokens))

    def own(hashes: np.ndarray, where: Any = 1) -> sparse.csr_array:
        return marks(everyone, folded(hashes), size, where)

    def listed(column: Column) -> sparse.csr_array:
        return marks(np.asarray(column.owner), folded(column.hashes), size)

    def chosen(*parts: Tokens) -> sparse.csr_array:
        owners, index = np.concatenate([[part.rows[part.exists], part.index[part.exists]] for part in parts], axis=1)
        return marks(owners, index, size, weight[index] * (index != rows[owners]), len(tokens))

    def grouped(groups: np.ndarray) -> sparse.csr_array:
        return marks(groups, tokens.index, groups.max(initial=0) + 1, weight, len(tokens))

    governor, (children, below) = governors(words), dependents(words)
    themes = children.only(children.relation.isin(THEMES))
    modified = governor.only(words.relation.isin(("acl", "relcl", "compound", "amod")))
    contexts = {
        "theme": chosen(themes, themes.child("compound"), modified, words.child("prep").child("pobj")),
        "arguments": chosen(children, below, governor),
    }
    concepts, concept_rows = embed(tokens, "esa")
    found: Profiles = {
        "lemma": own(words.lemma.hashes * np.uint64(31) + words.child("prt").lemma.hashes),
        "form": own(words.word.map(str.lower).hashes + words.tag.prefix(2).hashes),
        "stem": bags[rows],
        "family": (own(words.lemma.hashes) + listed(words.derived_forms)).sign(),
        "synsets": unit(listed(words.synsets)),
        "hypernyms": unit(listed(words.hypernyms)),
        "roleset": own(words.roleset.hashes, words.roleset != ""),
        "frame": own(words.frame.hashes, words.frame != ""),
        "concepts": concepts[concept_rows[rows]],
        "vector": vectors[rows],
        "syntax": unit(listed(children.relation) + own(words.relation.hashes + 1) + own(words.tag.hashes)),
        "neighbours": own(words.shift(-1).lemma.hashes) + own(words.shift(1).lemma.hashes + 1),
        "near": (chosen(*(words.shift(step) for step in range(-REACH, REACH + 1)), themes) @ bags).sign(),
        "facts": _facts(words, weight[rows]),
    }
    for name, members in contexts.items():
        found |= {f"{name}_words": unit(members @ bags), f"{name}_vector": dense_unit(members @ vectors)}
    sentences, documents = grouped(tokens.sentence), grouped(tokens.document)
    itself = marks(everyone, rows, size, weight[rows], len(tokens))
    found["sentence_words"] = unit((sentences @ bags)[words.sentence] - itself @ bags)
    found["sentence_vector"] = dense_unit((sentences @ vectors)[words.sentence] - itself @ vectors)
    found["document_words"] = _commonest(unit((documents @ bags).sqrt()))[words.document]
    found["document_vector"] = dense_unit(documents @ vectors)[words.document]
    if "encoding_mean" in background:
        encoded = dense_unit((stored_vectors(tokens) - background["encoding_mean"]) / background["encoding_scale"])
        found["encoding"] = encoded[rows]
        found["arguments_encoding"] = dense_unit(contexts["arguments"] @ encoded)
        found["sentence_encoding"] = dense_unit(sentences @ encoded)[words.sentence]
        found["document_encoding"] = dense_unit(documents @ encoded)[words.document]
    return found


def _commonest(bags: sparse.csr_array, most: int = 200) -> sparse.csr_array:
    """The heaviest words of each row, so that a long document costs no more for each of its words."""
    rows = np.repeat(np.arange(bags.shape[0]), np.diff(bags.indptr))
    order = np.lexsort((bags.indices, -bags.data, rows))
    kept = order[np.arange(len(order)) - bags.indptr[rows] < most]
    return marks(rows[kept], bags.indices[kept], bags.shape[0], bags.data[kept])


def _facts(words: Tokens, rarity: np.ndarray) -> np.ndarray:
    """What makes a word an event of any type, and how far it can be trusted without its context."""
    columns = [rarity, words.roleset != "", words.frame != "", words.vector != "", words.child("prt").exists]
    columns += [words.child(relation).exists for relation in ("dobj", "det", "compound", "ccomp", "prep")]
    columns.append(np.log(np.diff(words.table.document_bounds)[words.document].clip(max=200)) / 5)
    for column, values in ((words.tag, TAGS), (words.relation, RELATIONS), (words.supersense, SUPERSENSES)):
        columns += [column == value for value in values]
    return np.column_stack(columns).astype(np.float32)


def dense_unit(vectors: np.ndarray) -> np.ndarray:
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-3)).astype(np.float32)


def taken(profiles: Profiles, rows: np.ndarray, views: Iterable[str] | None = None) -> Profiles:
    return {name: profiles[name][rows] for name in views or profiles}


def stacked(first: Profiles, second: Profiles) -> Profiles:
    return {
        name: sparse.vstack([view, second[name]], "csr") if sparse.issparse(view) else np.vstack([view, second[name]])
        for name, view in first.items()
    }
