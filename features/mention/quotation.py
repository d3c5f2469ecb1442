from collections.abc import Iterator

import numpy as np

from features import Feature, Mentions, family, feature


@family(needs=("word",))
def quotation(mentions: Mentions) -> Iterator[Feature]:
    """Whether the mention is in a quoted phrase. A sentence that is quoted whole does not count."""
    head = mentions.head
    tokens = head.everything
    marks = tokens.word.isin(('"', "“", "”", "``", "''"))
    opening, closing = head.before(marks), head.after(marks)
    marks_before = np.append(0, np.cumsum(marks))
    is_open = (marks_before[head.index] - marks_before[head.table.sentence_bounds[head.sentence]]) % 2 == 1
    whole_sentence = ~opening.shift(-1).exists & ~closing.shift(1).word.test(str.isalnum) & ~closing.shift(2).exists
    yield feature("quoted", where=is_open & closing.exists & ~whole_sentence)
