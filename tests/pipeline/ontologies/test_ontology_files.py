import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.errors import FileError, SluiceError
from pipeline.ontologies import EventType, Example, load_ontology
from pipeline.ontologies.reading import MAX_BYTES

RECALLS = """[Supply_Recall]
definition = "A maker withdraws a product that it has sold."
examples = ["The firm [recalled] 4,000 heaters.", "The [recall] covers two models."]
counterexamples = ["She [recalled] her childhood."]   # optional
"""
ONE = 'examples = ["It [fell]."]\n'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("ontology") / "mine.toml"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_ontology(str(path)).types

    return read


@pytest.mark.parametrize(
    "saved",
    [
        RECALLS,
        "\ufeff" + RECALLS.replace("\n", "\r\n"),
        RECALLS.replace("\n", "\r"),
        RECALLS.strip().replace("definition", "Definition"),
        "# it's [mine\n\n" + RECALLS.replace('["', '[ # "one]\n  "').replace('"]', '",\n\n]'),
    ],
)
def test_a_file_reads_the_same_however_it_is_saved(read, saved):
    assert read(saved) == (
        EventType(
            "Supply_Recall",
            "A maker withdraws a product that it has sold.",
            (Example("The firm recalled 4,000 heaters.", (9, 17)), Example("The recall covers two models.", (4, 10))),
            (Example("She recalled her childhood.", (4, 12)),),
        ),
    )


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ("Conflict.Attack", "Conflict_Attack"),
        ('"contact.phonewrite"', "Contact_Phone-Write"),
        ('"justice arrest jail"', "Justice_Arrest-Jail"),
        ('"supply recall"', "Supply_Recall"),
        ("Supply . Recall.Food", "Supply_Recall_Food"),
    ],
)
def test_names_are_spelled_as_in_tbf(read, header, name):
    assert [each.name for each in read(f"[{header}]\n{ONE}")] == [name]


def test_a_trigger_has_several_words_and_no_outer_spaces(read):
    [example] = read('[A]\nexamples = ["It [[sic]] [ has been patched ] now."]')[0].examples
    assert (example.text, example.trigger) == ("It [sic]  has been patched  now.", "has been patched")


prose = st.text("ab é\"'#[]{}\\\n=,", max_size=12)


@given(st.lists(st.tuples(prose, st.text("ab\"'#", min_size=1, max_size=4), prose), min_size=1, max_size=4))
def test_any_text_survives_and_lines_are_counted(read, parts):
    def doubled(text):
        return text.replace("[", "[[").replace("]", "]]")

    rows = "".join(f"{json.dumps(f'{doubled(a)}[{b}]{doubled(c)}')},\n" for a, b, c in parts)
    expected = dict.fromkeys(Example(a + b + c, (len(a), len(a + b))) for a, b, c in parts)
    assert read(f"[A]\nexamples = [\n{rows}]")[0].examples == tuple(expected)
    with pytest.raises(FileError) as refusal:
        read(f'[A]\nexamples = [\n{rows}"unmarked"]')
    assert refusal.value.line == 3 + len(parts)


def test_every_kind_of_toml_string_is_read(read):
    text = "[A]\nexamples = [\n'a \\ [b] \"', \"\"\"\nc \"[d]\" #\\\"\"\"\"\", '''e\n'[f]''''',\n]\n"
    marked = tomllib.loads(text)["A"]["examples"]
    assert [each.text for each in read(text)[0].examples] == [m.replace("[", "").replace("]", "") for m in marked]
    with pytest.raises(FileError, match="line 7"):
        read(text + "[B]")


@pytest.mark.parametrize(
    ("content", "line", "problem"),
    [
        ('[A]\n"examples" = [\n"It [fell].",\n"It fell.",\n]', 4, '"It fell." has no trigger in brackets'),
        ('[A]\nexamples = ["It [[fell]]."]', 2, "has no trigger"),
        ('[A]\nexamples = ["[It] [fell]."]', 2, "has 2 triggers"),
        ('[A]\nexamples = ["It [ ] fell."]', 2, "empty brackets"),
        ('[A]\nexamples = ["It [fell."]', 2, "unbalanced"),
        ('[A]\nexamples = ["It ]fell[."]', 2, "unbalanced"),
        ('[A]\nexamples = ["It [fell [[sic]] off]."]', 2, "a bracket inside its trigger"),
        (f'[A]\n{ONE}counterexamples = ["Night fell."]', 3, "has no trigger"),
        (f"[A]\n{ONE}counter{ONE}", 3, 'also an example of "A", on line 2'),
        (f'[A]\n{ONE}[B]\ndefinition = "b"', 3, '"B" has no examples'),
        ("[A]\nexamples = []", 1, "has no examples"),
        (f"[A]\n{ONE}[A]\n{ONE}", 3, "already on line 1"),
        (f'[Life.Die]\n{ONE}\n["life die"]\n{ONE}', 4, '"Life_Die" is already on line 1'),
        (f"[A]\n{ONE}{ONE}", 3, 'already has "examples" on line 2'),
        ('[A]\nexmaples = ["It [fell]."]', 2, 'Did you mean "examples"?'),
        (f"[A]\n{ONE}counter_examples = []", 3, 'Did you mean "counterexamples"?'),
        ('[A]\nexamples = "It [fell]."', 2, "must be a list of texts"),
        ("[A]\nexamples = [1]", 2, "must be a list of texts"),
        (f'[A]\n{ONE}definition = ["a"]', 3, "must be one text"),
        (ONE, 1, "belongs to no type"),
        (f"[[A]]\n{ONE}", 1, "single brackets"),
        (f'["?"]\n{ONE}', 1, "no name for a type"),
        (f"\n[Supply Recall]\n{ONE}", 2, "needs quotes"),
        ('[A]\nexamples = [\n"It [fell]."\n"It [rose]."]', 4, "not valid TOML"),
        ("[A]\nexamples = [“It [fell].”]", 2, "straight quotes"),
        ('[A]\nexamples = [\n"It [fell].",\n', 2, "not valid TOML"),
        ("[A]\nexamples = " + "[" * 2000, 2, "never closed"),
        ('[A]\nexamples =\xa0["It [fell]."]', 2, "no-break space"),
        ("", 1, "has no event types"),
        ("# soon\n", 1, "has no event types"),
        ('[A]\nexamples = ["Café [shut]."]'.encode("cp1252"), 2, "Save it as UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_refused_with_its_line(read, content, line, problem):
    with pytest.raises(FileError) as refusal:
        read(content)
    assert f"mine.toml, line {line}: " in str(refusal.value)
    assert problem in str(refusal.value)


def test_a_file_over_the_limit_is_refused(read):
    assert read(RECALLS.ljust(MAX_BYTES, "#"))
    with pytest.raises(FileError, match="limit of 1 MiB"):
        read(RECALLS.ljust(MAX_BYTES + 1, "#"))


def test_a_wrong_name_or_path_is_refused(tmp_path):
    with pytest.raises(SluiceError, match='Did you mean "rich-ere"'):
        load_ontology("rich-era")
    with pytest.raises(FileError, match="cannot be read"):
        load_ontology(str(tmp_path / "ace.toml"))
