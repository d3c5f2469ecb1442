from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.corpus.document import REALIS, Argument, Document, Entity, EntityMention, Filler, Mention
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
        return list(read_rich_ere(path, Document("story7", source), Path("train/source/story7.txt")).mentions)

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


@pytest.mark.parametrize(
    ("offsets", "source", "cause"),
    [
        ((8, 28, 44), SOURCE, "were all 1 character too high"),
        ((7, 27, 43), "<doc>\n" + SOURCE, "were all 6 characters too low"),
        ((7, 27, 43), SOURCE.replace("\n", "\r\n"), "counted LF line ends where the source has CRLF"),
        ((7, 28, 45), SOURCE, "counted CRLF line ends where the source has LF"),
        ((8, 29, 46), SOURCE, "counted CRLF line ends and a byte-order mark"),
    ],
)
def test_a_certain_repair_is_made_and_reported(read, caplog, offsets, source, cause):
    words = ["raided", "killed", "fled"]
    mentions = read(ere(*map(event, words, offsets)), source)
    assert [source[slice(*mention.spans[0])] for mention in mentions] == words
    assert f"story7.rich_ere.xml: repaired the offsets, which {cause}" in caplog.text


def test_an_uncertain_repair_is_refused(read):
    with pytest.raises(FileError, match=r'line 2: the trigger "fled" is not at offset 5 .*\n.* several shifts'):
        read(ere(event("fled", 5)), "One fled and two fled.")
    with pytest.raises(FileError, match="1 of the 2 triggers of this document is 3 characters off"):
        read(ere(event("raided", 7), event("killed", 30)))


def test_a_filler_settles_which_repair_it_is(read):
    filler = '<filler id="f" type="number" offset="1" length="3">One</filler>'
    (mention,) = read(ere(event("fled", 5), before=filler), "One fled and two fled.")
    assert mention.spans == ((4, 8),)


def test_flat_nuggets_under_any_root(read):
    assert read('<nuggets doc_id="d"/>') == []
    (mention,) = read(f'<nuggets doc_id="d">{event("raided", 7)}</nuggets>')
    assert mention.hopper is None


ARGUMENTS = (Argument("target", "m-1", True), Argument("number", "f-1", False), Argument("place", "m-1"))
RAID = Document(
    "d",
    SOURCE,
    mentions=(Mention("em-1", ((7, 13),), "raided", "Conflict_Attack", hopper="h-1", arguments=ARGUMENTS),),
    entities=(Entity("ent-1", "FAC", (EntityMention("m-1", (14, 20), "a farm", "NOM", (16, 20)),), "specific"),),
    fillers=(Filler("f-1", (39, 42), "Two", "number"),),
)


def test_entities_fillers_and_arguments_survive_a_round_trip(tmp_path, caplog):
    def read(xml):
        (path := tmp_path / "d.rich_ere.xml").write_text(xml)
        return read_rich_ere(path, Document("d", SOURCE), Path("d.txt"))

    xml = format_rich_ere(RAID)
    assert read(xml) == RAID
    assert not caplog.text
    assert read(xml.replace('offset="14"', 'offset="15"')) == RAID
    assert "repaired this <entity_mention>, which was 1 character off" in caplog.text
    with pytest.raises(FileError, match='"a farm", is not at offset 30'):
        read(xml.replace('offset="14"', 'offset="30"'))
    with pytest.raises(FileError, match='names "f-2", which is no entity mention or filler'):
        read(xml.replace('filler_id="f-1"', 'filler_id="f-2"'))


@pytest.mark.parametrize(
    ("xml", "line", "message"),
    [
        ("", 1, "the file is empty"),
        ("<deft_ere>\n<hoppers>\n</deft_ere>", 3, "not well-formed XML"),
        ("<html/>", 1, "not Rich ERE"),
        (ere(event("raided", 7), event("bombed", 27)), 3, "1 of the 2 triggers of this document is out of place"),
        pytest.param("<a>" * 300 + "</a>" * 300, 1, "nested over 256 deep", id="deep"),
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
