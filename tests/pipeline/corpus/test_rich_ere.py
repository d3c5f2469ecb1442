from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.corpus.document import REALIS, Document, Mention
from pipeline.corpus.ontology import TAC_TYPES
from pipeline.corpus.rich_ere import format_rich_ere, read_rich_ere
from pipeline.errors import FileError

SOURCE = "Police raided a farm.\nThey killed one.\nTwo fled."


def event(text, offset, length=None, attributes='type="conflict" subtype="attack"', name=None):
    trigger = f'<trigger offset="{offset}" length="{len(text) if length is None else length}">{text}</trigger>'
    return f'<event_mention id="{name or f"em-{offset}"}" {attributes}>{trigger}</event_mention>'


def ere(*hoppers, before=""):
    lines = "".join(f'<hopper id="h-{number}">{hopper}</hopper>\n' for number, hopper in enumerate(hoppers))
    return f"<deft_ere>{before}<hoppers>\n{lines}</hoppers></deft_ere>"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("ere") / "story7.rich_ere.xml"

    def read(xml, source=SOURCE):
        path.write_text(xml, encoding="utf-8")
        return read_rich_ere(path, source, Path("train/source/story7.txt"))

    return read


def test_double_tags_hoppers_and_realis(read):
    relation = '<relations><relation_mention><trigger offset="0" length="2">as</trigger></relation_mention></relations>'
    death = event("killed", 27, attributes='type="life" subtype="die" realis="other"', name="em-9f_1")
    assert read("\ufeff" + ere(event("killed", 27) + event("raided", 7), death, before=relation)) == [
        Mention("em-27", ((27, 33),), "killed", "Conflict_Attack", None, "h-0"),
        Mention("em-7", ((7, 13),), "raided", "Conflict_Attack", None, "h-0"),
        Mention("em-9f_1", ((27, 33),), "killed", "Life_Die", "Other", "h-1"),
    ]


@pytest.mark.parametrize(
    ("raw", "annotated"),
    [
        ("walked\r\nout", "walked out"),
        (" quit", "quit"),
        ("B&amp;B", "B&amp;amp;B"),
        ("B&amp;B", "B&amp;B"),
        ("-", "-"),
        ("shot\x85\x92", "shot\x85\x92"),
    ],
)
def test_irregular_triggers(read, raw, annotated):
    (mention,) = read(ere(event(annotated, 5, len(raw))), f"é😀<a>{raw}s</a>")
    assert (mention.spans, mention.text) == (((5, 5 + len(raw)),), raw)


def test_a_shifted_document_is_explained(read):
    with pytest.raises(FileError) as caught:
        read(ere(event("raided", 8), event("killed", 28)))
    assert str(caught.value).endswith(
        'story7.rich_ere.xml, line 2: the trigger "raided" is not at offset 8 of source/story7.txt, which has "aided ".'
        "\nAll 2 triggers of this document are 1 character off. Was the source saved with other line ends?"
    )


def test_other_line_ends_are_explained(read):
    with pytest.raises(FileError, match=r"2 of the 3 triggers .* Convert them to LF"):
        read(ere(event("raided", 7), event("killed", 27), event("fled", 43)), SOURCE.replace("\n", "\r\n"))
    with pytest.raises(FileError, match="Convert them to CRLF"):
        read(ere(event("killed", 28), event("fled", 45)))


@pytest.mark.parametrize(
    ("xml", "line", "message"),
    [
        ("", 1, "the file is empty"),
        ("<deft_ere>\n<hoppers>\n</deft_ere>", 3, "not well-formed XML"),
        ("<html/>", 1, "not Rich ERE"),
        (ere(event("raided", 7), event("bombed", 27)), 3, "1 of the 2 triggers of this document is out of place"),
        (ere(event("raided", 9000)), 2, "which has only 48 characters"),
        (ere(event("raided", "seven")), 2, 'offset "seven"'),
        (ere(event("raided", -7)), 2, 'offset "-7"'),
        (ere(event("", 7)), 2, 'length "0"'),
        (ere(event("raided", 7, attributes="")), 2, 'no "type"'),
        (ere(event("raided", 7, attributes='type="a" realis="actul"')), 2, 'Did you mean "actual"'),
        (ere('<event_mention id="em-1" type="a"/>'), 2, "0 <trigger> elements"),
        (ere(event("raided", 7), event("raided", 7)), 3, "already used on line 2"),
    ],
)
def test_a_mistake_gets_its_line_and_cause(read, xml, line, message):
    with pytest.raises(FileError, match=message) as caught:
        read(xml)
    assert caught.value.line == line


def test_outside_entities_and_dtds_are_not_loaded(read, tmp_path):
    (outside := tmp_path / "outside.txt").write_text("raided")
    assert read(f'<!DOCTYPE deft_ere SYSTEM "{outside.as_uri()}">' + ere()) == []
    with pytest.raises(FileError, match='the trigger "" is not at offset 7'):
        read(f'<!DOCTYPE deft_ere [<!ENTITY word SYSTEM "{outside.as_uri()}">]>' + ere(event("&word;", 7, 6)))


def test_the_writer_closes_gaps(read):
    mention = Mention("em-1", ((7, 13), (16, 20)), "raided farm", "Conflict_Attack")
    (written,) = read(format_rich_ere(Document("d", SOURCE, mentions=(mention,))))
    assert written.text == "raided a farm"


@st.composite
def documents(draw):
    text = "".join(draw(st.lists(st.sampled_from([*'ab <>&"\r\n\x0c\x01\x85震😀', "&amp;"]), min_size=1, max_size=30)))
    mentions = []
    for number in range(draw(st.integers(0, 6))):
        begin = draw(st.integers(0, len(text) - 1))
        end = draw(st.integers(begin + 1, len(text)))
        kind = draw(st.sampled_from([*TAC_TYPES, "Attack_Phishing", "Event"]))
        realis, hopper = draw(st.sampled_from([*REALIS, None])), draw(st.sampled_from(["h-1", "x", None]))
        mentions.append(Mention(f"em-{number}", ((begin, end),), text[begin:end], kind, realis, hopper))
    return Document("d", text, mentions=tuple(mentions))


def clusters(mentions):
    members = {}
    for mention in mentions:
        members.setdefault(mention.hopper or mention.id, set()).add(mention._replace(hopper=None))
    return set(map(frozenset, members.values()))


@given(documents())
def test_round_trip(read, document):
    assert clusters(read(format_rich_ere(document), document.text)) == clusters(document.mentions)
