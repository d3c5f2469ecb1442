import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.corpus.document import Document
from pipeline.corpus.markup import genre_of, is_markup, passages, quotes

NEWS = """<?xml version="1.0" encoding="UTF-8"?>
<DOC id="XYZ_ENG_20990101.0001" type="story">
<DATE_TIME>2099-01-01T10:00:00</DATE_TIME>
<HEADLINE>
Ferry crews strike
</HEADLINE>
<TEXT>
<P>
Crews left
Port Elm.
They marched.
</P><P>The B&amp;B shut.</P>
</TEXT>
</DOC"""
FORUM = """<post author="ann" id="p1">
<quote orig_author="bob">They quit</quote>no, <a href="http://example.org/?a=1&amp;b">fired</a> <img src="x.png"/>
See a < b > c <3
</post>
"""
PIECES = ["raid", "Port Elm", " ", ".", ",", "\n", "\n\n", "\x85", "<P>", "</post>", "<a>", "&amp;", "&", "<", ">", "é"]
bodies = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
sources = st.builds(str.__add__, st.sampled_from(["", "<DOC>\n", '<post id="p1">']), bodies)


def prose(text, **fields):
    return [passage for _, passage in passages(Document("d", text, **fields))]


def test_newswire():
    assert prose(NEWS) == ["Ferry crews strike", "Crews left\nPort Elm.\nThey marched.", "The B&    B shut."]


def test_forum():
    assert prose(FORUM) == ["They quit", f"no, {' ' * 40}fired", "See a < b > c <3"]


def test_genre_comes_from_the_markup():
    genres = map(genre_of, [NEWS, FORUM, f'<doc id="1">\n{FORUM}</doc>', "A <post> in plain text"])
    assert list(genres) == ["newswire", "forum", "forum", "newswire"]


@pytest.mark.parametrize(
    "text", ["<script>alert(1)</script> ran", "If a < b > c &amp; so", "<doc> opens a file.", "It has <P> and </DOC"]
)
def test_plain_text_is_never_markup(text):
    assert not is_markup(text)
    assert prose(text) == [text]


def test_only_real_escapes_are_decoded():
    assert prose("<DOC>\n&#8226;a&#10;&#10;b &nosuch; &lt;P&gt;") == [f"•      a{' ' * 10}b &nosuch; <   P>"]


@pytest.mark.parametrize(
    "expected",
    [
        ["Ferry crews strike", "Crews walked out."],
        ["Crews walked\nout on Monday."],
        ["They met Ann,\nBob and Cy."],
        ["they quit.", "nobody came."],
        ["Phones recalled", "iPhone owners wait."],
        ["渡轮停航", "船员于周一罢工。"],
        ["Ferry strike grows into a blockade of the harbour", "Crews walked out on Monday."],
        ["Ferry crews walk out over pay at Port Elm harbour"] * 3,
        ["He quit\x85 Then left."],
    ],
)
def test_a_line_break_ends_a_passage_unless_it_wraps_a_sentence(expected):
    assert prose("\n".join(expected)) == expected


def test_full_lines_are_wrapped_even_before_a_capital():
    paragraph = textwrap.fill("Talks With The Port Elm Ferry Workers Union " * 5 + "Ended.", 72)
    assert prose(f"Strike Ends\n{paragraph}") == ["Strike Ends", paragraph]


@pytest.mark.parametrize("opening", ["", "<DOC>\n"])
def test_a_blank_line_always_ends_a_passage(opening):
    assert prose(f"{opening}Crews walked,\n \t\nout") == ["Crews walked,", "out"]


def test_quotes_nest_and_may_be_cut_off():
    text = 'a</quote><quote orig_author="b">c<QUOTE>d</QUOTE></quote>e<quote/>f<quote>g'
    assert [text[slice(*span)] for span in quotes(text)] == [text[9 : text.index("e<quote/>")], "<quote>g"]


def test_unannotated_regions_are_left_out():
    assert prose("one two three four", unannotated=((14, 99), (4, 6), (5, 7))) == ["one", "three"]


@pytest.mark.parametrize("text", ["", " \n", "<DOC>\n</DOC>"])
def test_an_empty_document_has_no_passages(text):
    assert prose(text) == []


@pytest.mark.parametrize("piece", ["<", "<a ", "<author ", "<!", "&a", " ", "\n", "a\n", "<P>"])
def test_long_runs_of_unfinished_markup(piece):
    assert prose(f"<DOC>\n{piece * 50_000}\n<P>End.")[-1] == "End."


@given(sources)
def test_every_character_is_at_its_offset(text):
    done = 0
    for offset, passage in passages(Document("d", text)):
        assert offset >= done
        assert passage == passage.strip() != ""
        done = offset + len(passage)
        assert all(shown in (raw, " ") for shown, raw in zip(passage, text[offset:done], strict=True))


@given(bodies.filter(lambda text: not is_markup(text)))
def test_plain_text_loses_only_white_space(text):
    assert " ".join(prose(text)).split() == text.split()


@given(sources)
def test_line_ends_change_nothing(text):
    assert [passage.split() for passage in prose(text.replace("\n", "\r\n"))] == [
        passage.split() for passage in prose(text)
    ]
