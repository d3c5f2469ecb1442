import numpy as np
import pyarrow as pa
import pytest

from features import Tokens
from pipeline.corpus.document import Mention
from pipeline.events.examples import sentences_of
from pipeline.events.extra import EXTRA
from pipeline.events.resampling import resample


def corpus(documents):
    """Each sentence is two tokens, and is given as the types of its nuggets."""
    ids = [doc_id for doc_id, sentences in documents.items() for _ in sentences for _ in range(2)]
    begin = np.concatenate([np.arange(2 * len(sentences)) for sentences in documents.values()])
    columns = {"doc_id": pa.array(ids).dictionary_encode(), "begin": begin, "end": begin + 1}
    gold = [
        (doc_id, Mention("", ((2 * number + at, 2 * number + at + 1),), "", name))
        for doc_id, sentences in documents.items()
        for number, types in enumerate(sentences)
        for at, name in enumerate(types)
    ]
    return Tokens.of(pa.table(columns | {"starts_sentence": begin % 2 == 0})), gold


@pytest.mark.parametrize("seed", range(3))
def test_the_draw_has_the_targets_type_shares_and_density(seed):
    target, extra = ["A"] * 30 + ["B"] * 10 + [""] * 120, ["A"] * 40 + ["B"] * 120 + ["AB"] * 20 + ["C"] * 9 + [""] * 50
    tokens, gold = corpus({"target": target, f"{EXTRA}1": extra})
    drawn = [(target + extra)[start // 2] for start, _ in resample(sentences_of(tokens), tokens, gold, seed)]
    assert drawn[: len(target)] == target
    nuggets = "".join(drawn[len(target) :])
    assert "C" not in nuggets
    assert nuggets.count("A") / len(nuggets) == pytest.approx(0.75, abs=0.04)
    assert len(nuggets) / (len(drawn) - len(target)) == pytest.approx(0.25, abs=0.01)
