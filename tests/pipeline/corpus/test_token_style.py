import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.corpus.document import Mention
from pipeline.corpus.token_tables import Token, format_token_table, read_token_table
from pipeline.corpus.token_tbf import fit_for_2015, format_token_tbf, read_token_tbf
from pipeline.errors import FileError, SluiceError
from pipeline.events.scoring import score_files

TEXT = "The raid took the plane off course"
TOKENS = [Token(f"t{n}", word[0], *word.span()) for n, word in enumerate(re.finditer(r"\S+", TEXT))]
TABLE = format_token_table(TOKENS)
INCLUSIVE = format_token_table(token._replace(end=token.end - 1) for token in TOKENS)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "d.tab").write_text(TABLE)
    return tmp_path


def write(path, *spans, document="d", relations=()):
    lines = [f"run\td\tE{n}\t{span}\tword\tLife_Die\tActual" for n, span in enumerate(spans)]
    path.write_text("\n".join([f"#BeginOfDocument {document}", *lines, *relations, "#EndOfDocument"]))
    return path


@pytest.mark.parametrize("text", [None, TEXT])
@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        INCLUSIVE,
        "token_id\ttoken_str\ttkn_begin\ttkn_end\n" + INCLUSIVE,
        "\ufeff" + TABLE.replace("\n", " \r\n\r\n"),
    ],
)
def test_tables_in_either_convention(tmp_path, table, text):
    (tmp_path / "d.tab").write_bytes(table.encode())
    assert read_token_table(tmp_path / "d.tab", text) == TOKENS


def test_a_rewritten_token_is_no_misfit(tmp_path):
    (tmp_path / "d.tab").write_text("1\t-LRB-\t0\t1\n2\traid\t1\t5\n")
    assert len(read_token_table(tmp_path / "d.tab", "(raid")) == 2


@pytest.mark.parametrize(
    ("table", "text", "cause"),
    [
        (TABLE, "\r" + TEXT, 'line 1: the token "The" is not at offset 0'),
        (TABLE + "t9\tx\t1.5\t2\n", None, "line 8: the offsets"),
        (TABLE + TABLE, None, "line 8: the token id"),
        (TABLE.replace("\t", ","), None, "separated by tabs"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, table, text, cause):
    (tmp_path / "d.tab").write_text(table)
    with pytest.raises(FileError, match=cause):
        read_token_table(tmp_path / "d.tab", text)


@pytest.mark.parametrize("name", ["d.tab", "d.txt.tab", "d.TAB"])
def test_neighbouring_tokens_make_one_piece(folder, name):
    (folder / "d.tab").rename(folder / name)
    found = read_token_tbf(write(folder / "run.tbf", "t1,t0", "t2, t5"), folder, {"d": TEXT})["d"]
    assert [(m.spans, m.text) for m in found] == [(((0, 8),), "The raid"), (((9, 13), (24, 27)), "took off")]


@pytest.mark.parametrize(
    ("span", "document", "cause"),
    [("t77", "d", "not in the table"), ("t1", "../d", "no token table"), ("0,3;4,8", "d", "not token ids")],
)
def test_ids_that_stand_for_nothing_are_refused(folder, span, document, cause):
    with pytest.raises(FileError, match=cause):
        read_token_tbf(write(folder / "run.tbf", span, document=document), folder)


@given(st.lists(st.sets(st.sampled_from(TOKENS), min_size=1), min_size=1, max_size=3))
def test_a_round_trip_keeps_the_tokens(tmp_path_factory, chosen):
    folder = tmp_path_factory.mktemp("tokens")
    (folder / "d.tab").write_text(INCLUSIVE)
    spans = [",".join(sorted(token.id for token in tokens)) for tokens in chosen]
    written = format_token_tbf(read_token_tbf(write(folder / "run.tbf", *spans), folder), {"d": TOKENS}, "run")
    assert written.strip() == (folder / "run.tbf").read_text()


def test_predictions_are_fitted_to_what_2015_accepts():
    spans = [(5, 7), (0, 8), (3, 4)]  # inside "raid", "The raid", a space
    found = {"d": [Mention(f"E{n}", (span,), "word", "Life_Die", hopper="h") for n, span in enumerate(spans)]}
    with pytest.raises(SluiceError, match="touches no token"):
        format_token_tbf(found, {"d": TOKENS}, "run")
    fitted, notes = fit_for_2015(found, {"d": TOKENS})
    assert ([mention.hopper for mention in fitted["d"]], len(notes)) == (["h", None], 2)


def test_overlap_counts_tokens_and_2015_sees_no_articles(folder):
    files = write(folder / "gold.tbf", "t1,t0,t1"), write(folder / "run.tbf", "t1")
    assert score_files(*files, tokens=folder).micro("plain").f1 == pytest.approx(200 / 3)
    assert score_files(*files, tokens=folder, edition=2015).micro("plain").f1 == 100


def test_an_unknown_token_is_a_warning_but_refused_with_the_hoppers_of_2015(folder):
    files = [write(folder / "run.tbf", "t77")] * 2
    assert '"t77"' in score_files(*files, tokens=folder).warnings[0]
    assert score_files(*files, tokens=folder, edition=2015, hoppers=False).exact.f1 == 100
    with pytest.raises(FileError, match="t77"):
        score_files(*files, tokens=folder, edition=2015)


def test_2015_refuses_the_same_tokens_twice_in_a_hopper(folder):
    files = [write(folder / "run.tbf", "t1", "t0,t1", relations=["@Coreference\tC1\tE0,E1"])] * 2
    assert score_files(*files, tokens=folder).coref_average == 100
    with pytest.raises(FileError, match=r"line 3: .* line 2"):
        score_files(*files, tokens=folder, edition=2015)
