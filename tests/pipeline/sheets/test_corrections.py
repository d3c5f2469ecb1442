import csv
import io

import pytest

from pipeline.corpus.tables import documents_in, mentions_in
from pipeline.errors import SluiceError
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table
from pipeline.sheets.columns import event_id
from pipeline.sheets.corrections import corrections_corpus

TEXTS = {
    "007": "Rebels raided the café. The raid killed two,\nand a second raid didn’t. They fired him.",
    "b": "<DOC>\n<TEXT>\n<P>\nThe mayor quit. He met <b>his</b> heir.\n</P>\n</TEXT>\n</DOC>",
    "c": "They wed.",
}
HEADER = [
    "mark",
    "trigger",
    "type",
    "realis",
    "confidence",
    "sentence",
    "file",
    "document",
    "hopper",
    "id",
    "begin",
    "end",
]
ATTACK, DIE, QUIT = "Conflict_Attack", "Life_Die", "Personnel_End-Position"


def extracted(name, word, kind, sentence, **edits):
    begin = TEXTS[name].index(word)
    span = (begin, begin + len(word))
    cells = ["", word, kind, "Actual", "0.5", sentence, f"{name}.txt", name.replace("007", "'007"), "hop-1"]
    return dict(zip(HEADER, [*cells, event_id(name, span, kind), *map(str, span)], strict=True)) | edits


ROWS = [
    extracted("007", "raided", ATTACK, "Rebels raided the café.", mark="right"),
    extracted("007", "killed", ATTACK, "The raid killed two, and a second raid didn’t.", mark="changed", type=DIE),
    extracted("007", "fired", ATTACK, "They fired him.", mark="wrong"),
    extracted("b", "mayor quit", QUIT, "The mayor quit.", mark="changed", trigger="quit", realis="other"),
    extracted("c", "wed", "Life_Marry", "They wed."),
    {"mark": "added", "trigger": "raid", "type": "attack", "sentence": "raid didn't", "hopper": "hop-1"},
    {"mark": "added", "trigger": "Met", "type": "contact.meet", "sentence": "He met his heir.", "file": "b.txt"},
]
RIGHT = [
    ("007", 7, "raided", ATTACK, "Actual", "hop-1"),
    ("007", 33, "killed", DIE, "Actual", "hop-1"),
    ("007", 58, "raid", ATTACK, None, "hop-1"),
    ("b", 27, "quit", QUIT, "Other", "hop-1"),
    ("b", 36, "met", "Contact_Meet", None, None),
]
WRONG = [
    ("007", 33, "killed", ATTACK, None, None),
    ("007", 76, "fired", ATTACK, None, None),
    ("b", 21, "mayor quit", QUIT, None, None),
]


def saved(rows=ROWS, header=HEADER, **dialect):
    writer = csv.DictWriter(text := io.StringIO(), header, extrasaction="ignore", **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def rewritten(**changes):
    return saved([row | {name: change(row[name]) for name, change in changes.items() if name in row} for row in ROWS])


@pytest.fixture
def read(tmp_path):
    (tmp_path / "articles").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / "articles" / f"{name}.txt").write_bytes(text.encode())

    def read(content, name="sheet.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        cache, stage = (
            Cache(tmp_path / "cache"),
            corrections_corpus(tmp_path / name, tmp_path / "articles", ontology="ace"),
        )
        cache.build(stage)
        names = [document.id for document in documents_in(read_table(cache.path(stage) / "documents"))]
        tables = (read_table(cache.path(stage) / table) for table in ("mentions", "counterexamples.parquet"))
        return names, *(
            [(name, m.spans[0][0], m.text, m.type, m.realis, m.hopper) for name in names for m in found[name]]
            for found in (mentions_in(table, names) for table in tables)
        )

    return read


@pytest.mark.parametrize(
    "content",
    [
        saved(),
        saved().encode("utf-8-sig"),
        saved(delimiter=";").encode("cp1252"),
        saved(delimiter="\t", lineterminator="\r").encode("utf-16"),
        saved(header=["notes", *reversed(HEADER)]),
        "My events, corrected\n\n"
        + saved().replace(",".join(HEADER), ", ".join(HEADER).upper()).replace("\r\n", "\r\n,,\r\n"),
        rewritten(mark=lambda mark: {"right": " OK", "wrong": "No", "changed": "EDITED", "added": "New"}.get(mark, "")),
        rewritten(begin="{},00".format, end="{}.0".format, confidence=lambda cell: cell.replace(".", ",")),
        rewritten(document=lambda name: name.replace("'007", "7")),
        rewritten(document=lambda name: name.replace("'007", "07-Jan")),
        saved([*reversed(ROWS), ROWS[0]]),
    ],
    ids=lambda _: "",
)
def test_only_marked_rows_are_read_however_the_sheet_is_saved(read, content):
    assert read(content) == (["007", "b"], RIGHT, WRONG)


def test_without_ids_and_offsets_triggers_are_found_by_their_text(read):
    assert read(saved(header=HEADER[:-3])) == (["007", "b"], RIGHT, [WRONG[1]])


def test_a_document_with_only_a_wrong_row_is_in_the_corpus(read):
    assert read(saved([ROWS[2]])) == (["007"], [], [WRONG[1]])


def test_rows_that_count_for_less_than_they_seem_get_a_warning(read, caplog):
    read(
        saved(
            [ROWS[0] | {"nuggets": "2"}, ROWS[4], *(ROWS[at] | {"mark": ""} for at in (1, 3, 5))], [*HEADER, "nuggets"]
        )
    )
    assert "without a mark are not learned from: 4, 5, 6." in caplog.text
    assert "a row for each hopper" in caplog.text


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (ROWS[2] | {"mark": "wrnog"}, 'no mark "wrnog". Did you mean "wrong"'),
        (ROWS[2] | {"mark": "x"}, 'no mark "x"'),
        (ROWS[1] | {"type": "Life_Dye"}, 'no type "Life_Dye". Did you mean "Life_Die"'),
        (ROWS[1] | {"type": "Contact_Broadcast"}, "name the --ontology"),
        (ROWS[1] | {"realis": "actaul"}, 'Did you mean "actual"'),
        (ROWS[2] | {"type": QUIT}, "marked wrong, but its type was changed from Conflict_Attack"),
        (ROWS[0] | {"mark": "wrong"}, "contradicts row 2"),
        (ROWS[6] | {"trigger": "may"}, '"may" is not in "b"'),
        (ROWS[6] | {"trigger": "quit"}, "is not in its sentence"),
        (ROWS[6] | {"sentence": "He met her."}, 'its sentence is not in "b"'),
        (ROWS[6] | {"trigger": ""}, "has no trigger"),
        (ROWS[6] | {"file": "z.txt", "sentence": ""}, '--source has no document "z.txt"'),
        (ROWS[5] | {"sentence": ""}, "which document"),
        (ROWS[5] | {"sentence": "", "document": "007"}, r'fits 2 places in "007" \(28 to 32, 58 to 62\)'),
    ],
)
def test_a_fault_is_named_by_its_row(read, row, message):
    with pytest.raises(SluiceError, match=f"sheet.csv: row 3: .*{message}"):
        read(saved([ROWS[0], row]))


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (saved([ROWS[4]]), "sheet.csv", "has no marked row"),
        (saved(header=HEADER[1:]), "sheet.csv", 'no header row with "mark"'),
        (saved([row | {"mark": "?"} for row in ROWS]), "sheet.csv", r"(?s)7 rows cannot be used.*row 8:"),
        (b"PK\3\4", "sheet.xlsx", "is a workbook"),
        (b"PK\3\4", "sheet.csv", "is a workbook under another name"),
    ],
    ids=lambda _: "",
)
def test_a_sheet_that_cannot_serve_is_refused(read, content, name, message):
    with pytest.raises(SluiceError, match=message):
        read(content, name)
