"""Rules that merge entities, applied from the most precise to the least."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import log

from pipeline.chains.entities import Entities, Entity
from pipeline.chains.mentions import NAME, NOMINAL, ORGANIZATION, PERSON, PLACE, PRONOUN, SUBJECTS, Mention

LEGAL_FORMS = {"inc", "corp", "corporation", "co", "company", "ltd", "llc", "plc", "group"}
GENERAL_SENSES = {  # the WordNet senses of nouns that stand for any name of their kind
    *("company.n.01", "firm.n.01", "organization.n.01", "agency.n.01", "group.n.01", "institution.n.01"),
    *("city.n.01", "town.n.01", "village.n.01", "country.n.02", "state.n.04", "island.n.01", "region.n.01"),
    *("man.n.01", "woman.n.01"),
}
UNABBREVIATED = {"of", "and", "for", "on", "in"}
PRONOUNS = {
    word: group
    for group, words in {
        "speaker": "i me my mine myself",
        "speakers": "we us our ours ourselves",
        "hearer": "you your yours yourself yourselves",
        "male": "he him his himself",
        "female": "she her hers herself",
        "thing": "it its itself",
        "plural": "they them their theirs themselves",
    }.items()
    for word in words.split()
}
FREQUENCY = {NOMINAL: 2.0, PRONOUN: 0.25}  # sentences that the log of an entity's mentions is worth
NOMINAL_SENTENCES, PRONOUN_SENTENCES = 10, 3  # how far back an antecedent may be


def resolve(mentions: Sequence[Mention]) -> Entities:
    entities = Entities(mentions)
    for sieve in (equal_names, short_names, equations, definite_nominals, pronouns):
        sieve(entities)
    return entities


def type_of(entity: Entity) -> str:
    """The type that the words of its names have most often."""
    votes: Counter[str] = Counter()
    for mention in entity.mentions:
        if mention.type:
            votes[mention.type] += len(mention.words)
    return max(sorted(votes), key=votes.__getitem__, default="")


def equal_names(entities: Entities) -> None:
    first: dict[str, Mention] = {}
    for _, name in entities.of_form(NAME):
        entities.merge(name, first.setdefault("".join(name.words), name))


def short_names(entities: Entities) -> None:
    """An acronym or a part of a name joins the last full name that it may stand for, or else the first."""
    names = [(name, list(_short_forms(name))) for _, name in entities.of_form(NAME)]
    full = {short: name for name, forms in reversed(names) for short in forms}
    joined: set[tuple[str, ...]] = set()
    for name, forms in names:
        if name.words not in joined:  # only once, or a shared surname would merge two people
            joined.add(name.words)
            acronym = full.get(name.words[0].upper()) if name.capitals and len(name.words) == 1 else None
            entities.merge(name, acronym or full.get(" ".join(name.words)))
        full |= dict.fromkeys(forms, name)


def _short_forms(name: Mention) -> Iterator[str]:
    """Acronyms are in upper case."""
    words = name.words
    if len(words) < 2:
        return
    yield "".join(word[0] for word in words).upper()
    yield "".join(word[0] for word in words if word not in UNABBREVIATED).upper()
    if name.kind == PERSON or not name.type:
        yield from (words[-1], words[0])
        if len(words) > 2:
            yield from (f"{words[0]} {words[-1]}", " ".join(words[-2:]), " ".join(words[:2]))
    elif words[-1] in LEGAL_FORMS or name.type == "LOC":
        yield " ".join(words[:-1])


def equations(entities: Entities) -> None:
    """Apposition and the copula: "Ada, a poet" and "Ada is a poet", but not "Paris, Texas"."""
    at_row = {mention.row: mention for mention in entities.mentions}
    for mention in entities.mentions:
        other = at_row.get(mention.equated)
        if other and mention.plural == other.plural and not (entities[mention].named and entities[other].named):
            entities.merge(mention, other)


def definite_nominals(entities: Entities) -> None:
    """A phrase like "the firm" joins the last phrase with its words, or else a recent name that it can describe."""
    latest: dict[tuple[str, bool], Mention] = {}
    for place, mention in enumerate(entities.mentions):
        if mention.form == PRONOUN:
            continue
        key = mention.words[-1], mention.plural
        if mention.form == NOMINAL and mention.definite and not entities[mention].named:
            earlier = latest.get(key)
            if earlier and set(mention.words) <= set(earlier.words):
                entities.merge(mention, earlier)
            if not entities[mention].named and len(mention.words) == 1 and not mention.plural:
                recent = entities.before(place, NOMINAL_SENTENCES)
                entities.merge(mention, _most_salient(entities, mention, (n for n in recent if _describes(mention, n))))
        latest[key] = mention


def _describes(nominal: Mention, name: Mention) -> bool:
    if name.form != NAME or name.governor == nominal.row:
        return False
    if nominal.words[-1] in name.words or (name.kind == nominal.kind and nominal.senses & name.hypernyms):
        return True
    if not nominal.senses & GENERAL_SENSES:
        return False
    known_otherwise = name.kind == PLACE and "location.n.01" in name.hypernyms  # as a country is no city
    return bool(nominal.kind) and nominal.kind == name.kind and not known_otherwise


def pronouns(entities: Entities) -> None:
    """The third person joins the most salient mention that agrees with it. Any other joins the last of its kind."""
    latest: dict[str, Mention] = {}
    for place, pronoun in entities.of_form(PRONOUN):
        group = PRONOUNS.get(pronoun.words[-1], "")
        if group in ("speaker", "speakers", "hearer"):
            entities.merge(pronoun, latest.get(group))
        elif group and not (entities[pronoun].named and pronoun.relation in SUBJECTS):
            recent = entities.before(place, PRONOUN_SENTENCES)
            agreeing = (m for m in recent if _agrees(group, m, entities[m]) and _may_bind(pronoun, m))
            entities.merge(pronoun, _most_salient(entities, pronoun, agreeing))
        if group in ("male", "female"):
            entities[pronoun].gender = group
        latest[group] = pronoun


def _agrees(group: str, mention: Mention, entity: Entity) -> bool:
    if mention.form == PRONOUN:
        return PRONOUNS.get(mention.words[-1]) == group
    if mention.relation in ("compound", "amod", "nmod", "npadvmod"):
        return False
    if group == "plural":
        return mention.plural or (mention.kind == ORGANIZATION and mention.relation in SUBJECTS)
    if group == "thing":
        return not mention.plural and mention.kind != PERSON
    return not mention.plural and mention.kind == PERSON and entity.gender in ("", group)


def _may_bind(pronoun: Mention, mention: Mention) -> bool:
    """Two arguments of one verb are the same only if the second is reflexive."""
    return pronoun.governor != mention.governor or pronoun.words[-1].endswith(("self", "selves"))


def _most_salient(entities: Entities, mention: Mention, candidates: Iterable[Mention]) -> Mention | None:
    """A subject counts as nearer than it is, and so does an entity that is often named. Of equals, the first wins."""

    def distance(candidate: Mention) -> float:
        head_start = 1.5 * (candidate.relation in SUBJECTS) + FREQUENCY[mention.form] * log(
            len(entities[candidate].mentions)
        )
        return mention.sentence - candidate.sentence - head_start

    return min(candidates, key=distance, default=None)
