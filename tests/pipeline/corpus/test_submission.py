import pytest

from pipeline.corpus.submission import check_submission


def mention(name, span="0,4", type="Life_Die", realis="Actual"):
    return f"run\td\t{name}\t{span}\tword\t{type}\t{realis}"


def block(*lines, document="d"):
    return [f"#BeginOfDocument {document}", *lines, "#EndOfDocument"]


@pytest.fixture
def check(tmp_path):
    def check(lines, **options):
        (tmp_path / "run.tbf").write_text("\n".join(lines))
        return check_submission(tmp_path / "run.tbf", **options)

    return check


def assert_lists(errors, expected):
    assert [error.line for error in errors] == [line for line, _ in expected]
    for error, (_, cause) in zip(errors, expected, strict=True):
        assert cause in error.problem


def test_a_valid_file_is_counted(check, tmp_path):
    (tmp_path / "source").mkdir()
    for name in "de":
        (tmp_path / f"source/{name}.txt").write_text("word")
    (tmp_path / "types").write_text("life die\n")
    lines = block(*map(mention, "ABC"), "@Coreference\tC\tA,B", "@After\tR\tA,C", "@Subevent\tR\tC,A")
    found = check(lines + block(document="e"), sources=tmp_path / "source", types=tmp_path / "types")
    assert (found.documents, found.mentions, found.hoppers, found.faults, found.warnings) == (2, 3, 2, [], [])


def test_one_pass_lists_every_fault(check):
    lines = [
        (mention("A", "x"), "not character offsets"),
        (mention("B", "-1,4"), "negative"),
        (mention("C", "0,5"), "beyond the source"),
        (mention("D", type="Life_Dye"), "list of types"),
        (mention("D"), "already used"),
        ("run\td\tE", "7 columns"),
        ("@Coreference\tA,B", "3 columns"),
        ("@After\tR\tA", "one mention"),
        ("@After\tR\tA,Y", '"Y"'),
        ("@Coreference\tC1\tA,B,Z", '"Z"'),
        ("@Coreference\tC2\tB,C", "already in the hopper"),
    ]
    text = block(*(line for line, _ in lines)) + block(document="e") + block(document="")
    faults = check(text, sources={"d": "word"}, types=["life.die"]).faults
    assert_lists(faults, [*enumerate((cause for _, cause in lines), 2), (14, "not among the sources"), (16, "no id")])


def test_cycles_pass_through_hoppers(check):
    links = ["@Coreference\tC\tA,D", "@After\tR\tA,B", "@After\tR\tB,C", "@After\tR\tC,D", "@Subevent\tR\tA,D"]
    assert_lists(check(block(*map(mention, "ABCD"), *links)).faults, [(9, "of After"), (10, "of Subevent")])


def test_doubts_are_warnings_until_the_eleventh_unknown_relation(check):
    found = check(block(mention("A", realis="Real"), mention("B"), "@Coreference\tC\tA", *["@Coref\tC\tA,B"] * 11))
    assert_lists(found.warnings[:3], [(2, "realis"), (4, "one mention"), (5, '"Coref"')])
    assert_lists(found.faults, [(15, '"Coref"')])


def test_token_style(check, tmp_path):
    (tmp_path / "d.tab").write_text("1\tword\t0\t4\n")
    (tmp_path / "f.tab").write_text("1\tword\t0\tx\n")
    others = [line for name in "ef" for line in block(mention("A", "1"), document=name)]
    faults = check(block(mention("A", "1"), mention("B", "1,2")) + others, tokens=tmp_path).faults
    assert_lists(faults, [(3, 'id "2"'), (5, "no token table"), (1, "whole numbers")])


def test_an_empty_or_missing_file_is_a_fault(check, tmp_path):
    assert_lists(check([]).faults, [(None, "no document")])
    assert_lists(check_submission(tmp_path / "absent").faults, [(None, "cannot be read")])


def test_the_official_examples_of_wrong_format(shared):
    cases = shared.glob("scoring/evmeval/format-*")
    valid = [case.name for case in cases if not check_submission(case / "system.tbf", tokens=case / "tkn").faults]
    assert valid == ["format-duplicate_mention_span_in_one_cluster"]
