import re

import pytest

from pipeline.corpus.ace import read_ace
from pipeline.corpus.document import Argument
from pipeline.errors import FileError

SOURCE = """<DOC>
<DOCID> XYZ.1 </DOCID>
<DOCTYPE
 SOURCE="newswire"> NEWS </DOCTYPE>
<HEADLINE>Ferry sails</HEADLINE>
<TEXT>
José of B&amp;B <b>sent</b> old <i>trucks</i> on Monday.
</TEXT>
</DOC>
"""
STRIPPED = re.sub("<[^>]*>", "", SOURCE)
ACTUAL = {"MODALITY": "Asserted", "POLARITY": "Positive", "GENERICITY": "Specific", "TENSE": "Past"}


def charseq(part, words):
    start = STRIPPED.index(words)
    return f'<{part}><charseq START="{start}" END="{start + len(words) - 1}">{words}</charseq></{part}>'


@pytest.fixture
def read(tmp_path):
    def read(anchor="sent", moved="m2", source=SOURCE, edit=("", ""), **attributes):
        attributes = {"TYPE": "Movement", "SUBTYPE": "Transport"} | ACTUAL | attributes
        apf = f"""<?xml version="1.0"?><!DOCTYPE source_file SYSTEM "apf.v5.1.1.dtd">
        <source_file><document DOCID="XYZ.1">
        <entity ID="e1" TYPE="ORG" CLASS="SPC"><entity_mention ID="m1" TYPE="NAM">
          {charseq("extent", "B&amp;B")}</entity_mention></entity>
        <entity ID="e2" TYPE="VEH" CLASS="USP"><entity_mention ID="m2" TYPE="NOM">
          {charseq("extent", "old trucks")}{charseq("head", "trucks")}</entity_mention></entity>
        <timex2 ID="t"><timex2_mention ID="t1">{charseq("extent", "Monday")}</timex2_mention></timex2>
        <event ID="ev" {" ".join(f'{name}="{value}"' for name, value in attributes.items())}>
          <event_mention ID="ev1">{charseq("anchor", anchor)}
            <event_mention_argument REFID="{moved}" ROLE="Artifact"/>
          </event_mention></event>
        </document></source_file>"""
        (tmp_path / "XYZ.1.apf.xml").write_bytes(apf.replace(*edit).encode())
        (tmp_path / "XYZ.1.sgm").write_bytes(source.encode())
        return read_ace(tmp_path / "XYZ.1.apf.xml", tmp_path / "XYZ.1.sgm", encoding="utf-8")

    return read


@pytest.mark.parametrize("source", [SOURCE, SOURCE.replace("\n", "\r\n").replace("DOCTYPE\r", "DOCTYPE")])
def test_offsets_index_the_raw_source(read, source):
    document = read(source=source)
    (mention,) = document.mentions
    (firm,), (trucks,) = (entity.mentions for entity in document.entities)
    spans = [*mention.spans, firm.span, trucks.span, trucks.head, document.fillers[0].span, *document.unannotated]
    words = ["sent", "B&amp;B", "old <i>trucks", "trucks", "Monday", " XYZ.1 ", " NEWS ", "Ferry sails"]
    assert [source[slice(*span)] for span in spans] == words
    assert (document.id, mention.hopper, mention.arguments) == ("XYZ.1", "ev", (Argument("Artifact", "m2"),))
    assert [entity.specificity for entity in document.entities] == ["specific", "nonspecific"]


def test_a_headline_with_an_event_is_annotated(read):
    assert len(read(anchor="sails").unannotated) == 2


@pytest.mark.parametrize(
    ("settings", "kind", "realis"),
    [
        ({}, "Movement_Transport-Artifact", "Actual"),
        ({"moved": "m1", "TENSE": "Future"}, "Movement_Transport-Person", "Other"),
        ({"edit": ("Artifact", "Vehicle"), "MODALITY": "Other"}, "Movement_Transport-Person", "Other"),
        ({"TYPE": "Contact", "SUBTYPE": "Phone-Write", "POLARITY": "Negative"}, "Contact_Correspondence", "Other"),
        ({"TYPE": "Life", "SUBTYPE": "Be-Born", "GENERICITY": "Generic"}, "Life_Be-Born", "Generic"),
    ],
)
def test_types_and_realis_are_tacs(read, settings, kind, realis):
    (mention,) = read(**settings).mentions
    assert (mention.type, mention.realis) == (kind, realis)


def test_an_entity_that_is_a_little_off_is_kept_and_reported(read, caplog):
    assert read(edit=(">Monday<", ">Mondays<")).fillers[0].text == "Monday"
    assert "Mondays" in caplog.text


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ((">sent<", ">flew<"), 'line 9: the trigger "flew" is not at'),
        (('REFID="m2"', 'REFID="m9"'), 'no mention has the ID "m9"'),
        (('ID="t1"', 'ID="m1"'), "already used"),
        (("anchor", "extent"), "has no <anchor>"),
        (("document", "other"), "is not ACE"),
    ],
)
def test_faults(read, edit, message):
    with pytest.raises(FileError, match=message):
        read(edit=edit)
