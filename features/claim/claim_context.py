from collections.abc import Iterator

import numpy as np

from features import Feature, Pairs, binned, family, feature
from features.content import around, is_content
from features.relations import Relation
from features.shapes import shape_of


@family(needs=("word", "lemma", "tag", "relation", "entity", "starts_entity", "supersense"))
def claim_context(pairs: Pairs) -> Iterator[Feature]:
    """The common words nearest to each argument, and the names of its type that could take its place."""
    claims = Relation(pairs)
    order, between, tokens = claims.subject_first, claims.between, pairs.mention.head.everything
    is_common = is_content(tokens) & (tokens.entity == "")
    outline = between.only((between.entity == "") | between.starts_entity)
    words = outline.lemma.where(outline.entity == "", outline.entity)
    following = words.take(np.roll(np.arange(len(words)), -1), words.owner)
    yield feature("outline", order, claims.joined(words), where=claims.gap <= 8)
    yield feature("between+order", words, order[outline.rows])
    yield feature("two_between", words, following, where=np.diff(outline.rows, append=-1) == 0)
    for role, argument in claims.arguments.items():
        first, last, head = argument.first, argument.last, argument.head
        sentence, rivals = around(head), {}
        is_rival = sentence.starts_entity & (sentence.entity == head.entity.take(sentence.rows))
        rivals["before"] = claims.count(sentence, is_rival & (sentence.index < first.index[sentence.rows]))
        rivals["after"] = claims.count(sentence, is_rival & (sentence.index > last.index[sentence.rows]))
        nearer = claims.count(between, between.starts_entity & (between.entity == head.entity.take(between.rows)))
        yield feature(f"{role}:rivals_between", order, binned(nearer, 0, 1))
        for side, common in (("before", first.before(is_common)), ("after", last.after(is_common))):
            yield feature(f"{role}:rivals_{side}", order, binned(rivals[side], 0, 1))
            yield feature(f"{role}:common_{side}", order, common.lemma)
            yield feature(f"{role}:common_{side}+no_rival", order, common.lemma, where=nearer == 0)
            yield feature(f"{role}:class_{side}", order, common.supersense)
        yield feature(f"{role}:previous", order, first.shift(-1).lemma)
        yield feature(f"{role}:next", order, last.shift(1).lemma)
        yield feature(f"{role}:tags_around", first.shift(-1).tag, last.shift(1).tag)
        yield feature(f"{role}:relation", order, head.relation)
        yield feature(f"{role}:opens", order, where=~first.shift(-1).exists)
        yield feature(f"{role}:shape", claims.joined(argument.words.word.map(shape_of)))
        yield feature(f"{role}:tags", claims.joined(argument.words.tag))
        yield feature(f"{role}:dependent", head.children.relation, head.children.lemma)
    subject, filler = (each.last.lemma for each in claims.arguments.values())
    yield feature("same_last_word", where=subject == filler)
    subject, filler = (each.first.lemma for each in claims.arguments.values())
    yield feature("same_first_word", where=subject == filler)
