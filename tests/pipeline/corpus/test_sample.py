from collections import Counter

import pytest

from pipeline.corpus.document import REALIS
from pipeline.corpus.markup import is_markup, passages
from pipeline.corpus.ontology import TAC_TYPES
from pipeline.corpus.reading import read_corpus
from pipeline.corpus.sample import SAMPLE, expand_sample


@pytest.fixture(scope="module")
def documents(tmp_path_factory):
    out = tmp_path_factory.mktemp("sample")
    expand_sample(SAMPLE, out)
    return read_corpus(out)


def test_the_sample_covers_the_task(documents):
    mentions = [(document.id, mention) for document in documents for mention in document.mentions]
    assert len(documents) >= 60
    assert len(mentions) >= 800
    assert {document.genre for document in documents} == {"newswire", "forum"}
    assert {mention.type for _, mention in mentions} == set(TAC_TYPES)
    assert {mention.realis for _, mention in mentions} == set(REALIS)
    assert max(Counter((name, mention.spans) for name, mention in mentions).values()) > 1
    assert max(Counter((name, mention.hopper) for name, mention in mentions).values()) > 1


def test_every_trigger_lies_in_a_passage(documents):
    for document in documents:
        assert is_markup(document.text), document.id
        spans = [(offset, offset + len(text)) for offset, text in passages(document)]
        for mention in document.mentions:
            ((begin, end),) = mention.spans
            assert any(first <= begin and end <= last for first, last in spans), (document.id, mention)
