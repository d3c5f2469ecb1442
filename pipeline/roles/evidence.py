"""The features of the labeller's three decisions. An edit here needs the weights to be rebuilt."""

from collections.abc import Iterator

from features import Column, Feature, Tokens, feature
from features.arguments import Candidates, path_features, voice

COLUMNS = ("word", "lemma", "tag", "head", "relation", "supersense")


def predicate_features(words: Tokens, listing: Column) -> Iterator[Feature]:
    """`listing` names the word classes in which the frame files list each lemma."""
    tag, lemma, child = words.tag, words.lemma, words.children
    kind = tag.map(lambda name: name[:2])
    yield feature("tag+listing", tag, listing)
    yield feature("supersense+listing", words.supersense, listing)
    yield feature("suffix+listing", lemma.map(lambda word: word[-3:]), kind, listing)
    yield feature("relation+listing", words.relation, kind, listing)
    yield feature("relation+tag", words.relation, tag)
    yield feature("lemma", lemma)
    yield feature("lemma+class", lemma, kind)
    yield feature("word+tag", words.word, tag)
    yield feature("lemma+relation", lemma, words.relation)
    yield feature("lemma+next", lemma, words.shift(1).lemma)
    yield feature("lemma+previous", lemma, words.shift(-1).lemma)
    yield feature("tag+next", tag, words.shift(1).lemma)
    yield feature("tag+previous", tag, words.shift(-1).lemma)
    yield feature("head", kind, words.relation, words.at(words.head).lemma)
    yield feature("child", kind, child.relation)


def sense_features(predicates: Tokens, entry: Column) -> Iterator[Feature]:
    """A label is a rank among the entry's rolesets, so all but the first feature name the entry."""
    child = predicates.children
    target = predicates.child("dobj", "nsubjpass", "attr", "acomp")
    yield feature("rank", where=predicates.exists)
    yield feature("entry", entry)
    yield feature("tag", entry, predicates.tag)
    yield feature("relation", entry, predicates.relation)
    yield feature("head", entry, predicates.at(predicates.head).lemma)
    yield feature("object", entry, target.relation, target.supersense)
    yield feature("subject", entry, predicates.child("nsubj").supersense)
    yield feature("child_relation", entry, child.relation)
    yield feature("child_lemma", entry, child.lemma)
    yield feature("child_tag", entry, child.relation, child.tag)
    for distance in (-1, 1, 2):
        yield feature(f"lemma{distance}", entry, predicates.shift(distance).lemma)
        yield feature(f"tag{distance}", entry, predicates.shift(distance).tag)


def role_features(candidates: Candidates, roleset: Column, signature: Column, verb_class: Column) -> Iterator[Feature]:
    """The columns describe each candidate's predicate."""
    phrase, content, path = candidates.phrase, candidates.content, candidates.path
    form, marker = voice(candidates.predicate), candidates.marker
    has_object = candidates.predicate.child("dobj").exists
    yield from path_features(candidates)
    yield feature("roleset", roleset)
    yield feature("roleset+path", roleset, path, form)
    yield feature("roleset+relation+marker", roleset, phrase.relation, marker)
    yield feature("roleset+content", roleset, content.lemma)
    yield feature("roleset+supersense", roleset, content.supersense)
    yield feature("roleset+frame", roleset, phrase.relation, form, has_object)
    yield feature("signature", signature)
    yield feature("signature+frame", signature, phrase.relation, form, has_object)
    yield feature("signature+marker", signature, phrase.relation, marker)
    yield feature("class+marker", verb_class, phrase.relation, marker, form)
    yield feature("path+supersense", path, content.supersense)
    yield feature("path+neighbours", path, phrase.shift(-1).tag, phrase.shift(1).tag)
    yield feature("relation+before_predicate", phrase.relation, path, candidates.predicate.shift(-1).tag)
    yield feature("lemma+next", phrase.lemma, phrase.shift(1).lemma)
    yield feature("lemma+previous", phrase.lemma, phrase.shift(-1).lemma)
    yield feature("relation+voice+tag", phrase.relation, form, content.tag)
