"""The inputs that once broke a parser. The long ones took time or memory by the square of their length."""

import pytest

from pipeline.entities.kb import wikidata
from pipeline.entities.kb.spelling import split_title
from pipeline.errors import FileError
from pipeline.lexicons import streams
from pipeline.runtime import files

from . import seeds
from .targets import TARGETS, as_bytes

ENDLESS_ESCAPE, DEEP, LONG = f"&#{'9' * 5000};", "[" * 3000, 200_000
TOO_LONG = "is far too long"


def edited(target, *edits):
    """Read a target's files, with each old text replaced by the new one that follows it."""
    texts = {name: as_bytes(content) for name, content in (TARGETS[target].files | TARGETS[target].beside).items()}
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        name = next(name for name, content in texts.items() if old.encode() in content)
        texts[name] = texts[name].replace(old.encode(), new.encode(), 1)
    return TARGETS[target].run(texts)


def long_source(*edits):
    return "killed two", "killed two" + " ." * 2000, *edits


REFUSED = {
    "token outside": ("token tbf corpus", ["out\t19", "out\t999999999"], "empty or outside the 65"),
    "head outside": ("json lines corpus", ["[4, 8]", "[4, 2147483648]"], "empty or outside the 65"),
    "empty token": ("ecb+", [">Strike<", "><"], "empty or outside"),
    "repeated id": ("ecb+", ['STATE m_id="2"', 'STATE m_id="1"'], '2 mentions have the id "m1"'),
    "no type": ("brat", ["Conflict_Attack:", ":"], '"E2" has no type'),
    "reversed region": ("brat", ["62 65", "65 62"], "ends before it begins"),
    "infinite confidence": ("json lines corpus", ["0.5", "1e999"], "Make it a number"),
    "huge confidence": ("json lines corpus", ["0.5", "9" * 400], "Make it a number"),
    "surrogate key": ("json lines input", ['"id"', '"\\ud800"'], r'no "id" beside \?, text'),
    "escape in a trigger": ("brat", ["\traid", f"\t{ENDLESS_ESCAPE}"], "is not at offset 38"),
    "long filler": ("json lines corpus", long_source("[26, 32]", "[26, 4000]"), TOO_LONG),
    "long pieces": ("tbf corpus", long_source("19,22", "19,4000"), TOO_LONG),
    "long token": ("token tbf corpus", long_source("19\t22", "19\t4000"), TOO_LONG),
    "long name": ("edl corpus", long_source("14-17", "14-4000"), TOO_LONG),
    "long text bound": ("brat", ["38 42\traid", f"38 4000\t{'x' * 3962}"], TOO_LONG),
    "long markable": ("ecb+", ["Strike", "x" * 4000], TOO_LONG),
    "tags in an anchor": ("ace", ["sent</b>", f"se{'<b>' * 2000}nt"], TOO_LONG),
    "long row": ("edl scores", ["r\tM1", "x" * LONG + "\tM1\t1\nr\tM1"], "line 1: has 3 columns"),
    "long region": ("edl scores", ["d.txt\t34\t41", "x" * LONG], "is no region"),
    "wide row": ("conll", ["1\tAna\tB-PER", "x\t" * 20_000 + "\nx\tx" * 20_000], "is no tag"),
    "open fields": ("slot queries", ["<name>Ana Ruiz</name>", "<name>" * 30_000], "has no <name>"),
    "document id": ("slot notation", ["D1", "../" + "9" * 400], "has no document id"),
    "mention 0": ("slot notation", ["1 children", "0 children"], "cannot be read"),
    "crowded paragraph": ("slot notation", ["[Ana|P]", "[Ana|P]" * 900], "over 20 mentions"),
    "crowded slot": ("slot notation", ["= D1\n", seeds.SLOT_NOTATION * 300], "over 50 candidates"),
    "dotted key": ("ontology", ["definition", "a." * 50_000 + "a"], "line 3: has too many dots"),
    "open quotes": ("ontology", ['"""I [recall] it."""]', '\\"""\n' * 40_000], "not valid TOML"),
    "spaces in a word": ("brown paths", ["raid\t7", " " * LONG + "\tx"], "not a Brown paths file"),
    "vector count": ("word2vec", ["2 2", "2147483648 2"], "announces too many"),
    "endless count": ("word2vec", ["2 2", "9" * 5000 + " 2"], "not a file of word vectors"),
    "list as id": ("wikidata", ['"Q515"', "[1]"], "line 2: is cut short or damaged"),
    "surrogate title": ("wikidata", ['"title": "Berlin"', '"title": "\\ud800"'], "line 2: is cut short or damaged"),
    "deep model": ("model manifest", ['"en"', DEEP], "is damaged"),
    "infinite format": ("model manifest", ['"format": 1', '"format": 1e999'], "is damaged"),
    "deep kb": ("kb manifest", ['"title"', DEEP], "is damaged"),
    "no digest": ("kb manifest", ['"digest"', '"x"'], "is damaged"),
    "list of outputs": ("baseline", ['{"link": "ab"}', "[]"], "is damaged"),
    "mention without span": ("baseline", ["0-3,5-8", "0,5-8"], "is damaged"),
    "huge score": ("baseline", ["50.0", "9" * 400], "is damaged"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_message_names_the_cause(case):
    target, edits, message = REFUSED[case]
    with pytest.raises(FileError, match=message):
        edited(target, *edits)


def test_an_unannotated_region_is_cut_to_the_text(caplog):
    assert edited("brat", "62 65", "62 9999999999")[0].unannotated == ((62, 65),)
    assert edited("edl corpus", "34\t41", "34\t9999999999")[0][0].unannotated == ((34, 65),)
    assert caplog.text.count("cut an unannotated region") == 2


def test_an_offset_beyond_the_text_does_not_place_a_row():
    assert edited("corrected sheet", "62,65", "62,9999999999") == edited("corrected sheet")


def test_a_row_may_name_a_file_with_any_number_of_suffixes():
    assert edited("corrected sheet", "d.txt,,", "d" + ".txt" * 2000 + ",,") == edited("corrected sheet")


def test_a_space_can_be_a_token():
    _, (name, _) = edited("conll", "Ana", " ", "I-PER", "O")
    assert (name.begin, name.end) == (0, 1)


def test_an_endless_escape_stays_text():
    assert "9" * 5000 in edited("wikitext", "&amp;", ENDLESS_ESCAPE).texts[0][1]
    assert edited("edl corpus", "Ana Ruiz\t", f"{ENDLESS_ESCAPE}\t")[1][0].text == "Ana Ruiz"


def test_long_inputs_are_read():
    assert split_title("(" * LONG) == ("(" * LONG, "")
    assert edited("slot queries", "</query_set>", "<!--" * 50_000) == edited("slot queries")
    chain = range(4000)
    mentions = "".join(f"r\td\tN{at}\t0,3\tAna\tLife_Die\tActual\n" for at in chain)
    links = "".join(f"@After\tR\tN{at - 1},N{at}\n" for at in reversed(chain[1:]))
    text = f"#BeginOfDocument d\n{mentions}{links}@After\tR\tN3999,N0\n#EndOfDocument\n"
    assert [fault.line for fault in TARGETS["submission"].run({"gold.tbf": text}).faults] == [8001]


@pytest.mark.parametrize(
    ("target", "module", "limit"),
    [
        ("brown paths", streams, "MAX_LINE_BYTES"),
        ("wikidata", streams, "MAX_LINE_BYTES"),
        ("propbank", files, "MAX_FILE_BYTES"),
    ],
)
def test_a_compressed_file_is_unpacked_within_a_limit(monkeypatch, target, module, limit):
    monkeypatch.setattr(module, limit, 5)
    monkeypatch.setattr(wikidata, "BATCH_BYTES", 5)
    with pytest.raises(FileError, match=r"over.* 0 MiB"):
        edited(target)


@pytest.mark.parametrize("row", [DEEP, '{"format": 1}', seeds.HISTORY.replace('"ab"', "7")], ids=len)
def test_a_damaged_night_is_passed_over_aloud(caplog, row):
    assert edited("history", "{", f"{row}\n{{") == edited("history")
    assert "passed over 1 of its rows" in caplog.text


def test_a_score_that_is_no_number_is_not_plotted():
    assert edited("history", "50.0", "NaN") == edited("history", '{"f1": 50.0}', "{}")


def test_a_baseline_may_lack_the_gold_of_a_run():
    verdict = TARGETS["baseline"].run({"baseline.json": seeds.BASELINE.replace('"all"', '"other"')})
    assert [check.name for check in verdict.failures] == ["gold of all"]
