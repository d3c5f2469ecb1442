import pytest

from pipeline.annotation.layers import COLUMNS
from pipeline.annotation.reading import read_tokens
from pipeline.events.alignment import gold_in
from pipeline.runtime.parquet import read_table

ALL_COLUMNS = [column for names in COLUMNS.values() for column in names]
TEXTS = {
    "a": "Rebels {raided|attack#raid} Paris on Monday. The {raid|attack#raid} {killed|attack#raid+die} two workers. "
    'She called it a "cowardly {assault|attack#raid}" today. "We will not {step down|end-position/other}."',
    "b": "",
    "c": "The firm {bought|transfer-ownership#deal} a ship. It {purchased|transfer-ownership#deal} the ship in Oslo.",
    "d": "Nothing happened.",
}


@pytest.fixture(scope="package")
def annotated(annotate):
    """Gives the tokens and gold mentions of the texts, or of some of them."""
    corpus, layers = annotate(TEXTS, *COLUMNS)

    def read(columns=ALL_COLUMNS, doc_ids=tuple(TEXTS)):
        tokens = read_tokens(layers, columns, doc_ids)
        return tokens, [row for row in gold_in(read_table(corpus / "mentions")) if row[0] in doc_ids]

    return read
