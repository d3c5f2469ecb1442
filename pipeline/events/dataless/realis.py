"""Realis by a rule of ours, since the paper gives no method: the mood and tense of the trigger's clause."""

import numpy as np

from features import Tokens
from pipeline.corpus.document import REALIS
from pipeline.events.alignment import Found, align
from pipeline.events.dataless.slots import clauses_of
from pipeline.events.examples import Question
from pipeline.events.realis.labels import with_realis
from pipeline.events.weights import Weights

ACTUAL, GENERIC, OTHER = map(REALIS.index, ("Actual", "Generic", "Other"))
CONDITIONS = ("if", "unless", "whether", "until")
IMPLICATIVES = ("manage", "begin", "start", "continue", "help", "force", "happen", "appear", "seem", "use")
NOT_ASSERTING = ("alleged", "planned", "possible", "potential", "proposed", "future", "upcoming", "next", "no", "any")
PROSPECTIVE = ("plan", "threaten", "prevent", "avoid", "deny", "seek", "demand", "consider", "propose", "face", "want")


def fit(tokens: Tokens, examples: Found) -> Weights:
    return Weights({}, {})


def predict(weights: Weights, question: Question) -> Found:
    trigger = align(question.tokens, question.found).head
    verb = trigger.at(clauses_of(question.tokens)[trigger.index] if len(trigger) else trigger.index)
    verb = verb.at(np.where(trigger.exists, verb.index, trigger.index))
    is_noun, finite = verb.index != trigger.index, _finite(verb)
    is_definite = is_noun & (trigger.child("det").lemma.isin(("the", "this", "that")) | trigger.child("poss").exists)
    is_unasserted = _is_unasserted(verb) | _is_unasserted(finite)
    is_unasserted |= (is_noun | (verb.tag == "VBG")) & trigger.at(trigger.head).lemma.isin(PROSPECTIVE)
    is_other = (is_unasserted & ~is_definite) | _has_child(trigger, trigger.children.lemma.isin(NOT_ASSERTING))
    is_present = finite.tag.isin(("VBP", "VBZ")) | finite.child("auxpass").tag.isin(("VBP", "VBZ"))
    is_present &= finite.child("aux").lemma != "have"
    subject = finite.child("nsubj", "nsubjpass")
    is_general = np.where(is_noun, _is_bare(trigger), _is_bare(subject) & (subject.tag == "NNS"))
    labels = np.select([is_other, is_present & is_general], [OTHER, GENERIC], ACTUAL)
    return with_realis(question.found, REALIS, labels)


def _finite(verb: Tokens) -> Tokens:
    """A conjoined verb with no subject or auxiliary has the mood of the one before."""
    shares = (verb.relation == "conj") & ~verb.child("nsubj", "nsubjpass", "aux").exists
    return verb.at(np.where(shares, verb.head, verb.index))


def _is_unasserted(verb: Tokens) -> np.ndarray:
    """Negated, modal or future, conditional, or an infinitive that its governor does not imply."""
    children = verb.children
    is_marker = (children.relation == "neg") | (children.tag == "MD") | (children.lemma == "?")
    is_marker |= (children.relation == "mark") & children.lemma.isin(CONDITIONS)
    is_infinitive = _has_child(verb, children.tag == "TO") & ~verb.at(verb.head).lemma.isin(IMPLICATIVES)
    return _has_child(verb, is_marker) | is_infinitive


def _is_bare(noun: Tokens) -> np.ndarray:
    return noun.tag.isin(("NN", "NNS")) & ~noun.child("det", "poss", "nummod").exists & (noun.relation != "compound")


def _has_child(words: Tokens, wanted: np.ndarray) -> np.ndarray:
    """`wanted` is a mask over `words.children`."""
    return np.bincount(words.children.rows[wanted], minlength=len(words)) > 0
