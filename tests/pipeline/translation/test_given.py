import pytest
from hypothesis import given
from hypothesis import strategies as st

from pipeline.corpus.document import Document
from pipeline.errors import FileError
from pipeline.translation.given import files_for, segments_of
from pipeline.translation.segments import Segment, in_english

FORUM = '<post author="ana">\nHuyeron.\n\n<quote>Atacaron.</quote>\n</post>\n'


def english(tmp_path, source, translation, encoding="utf-8", **fields):
    (path := tmp_path / "story.txt").write_bytes(translation.encode(encoding))
    document = Document("story", source, "es", **fields)
    return in_english(document, list(segments_of(document, path, encoding)))[0]


@pytest.mark.parametrize(
    "translation",
    [
        '<post author="ana">\nThey fled.\n\n<quote>They attacked.</quote>\n</post>\n',
        "\nThey fled.\n\nThey attacked.\n</post>",
        "\nThey fled.\n\nThey attacked.\n\n",
        "\ufeff<publicación>\r\nThey fled. \r\n\r\nThey attacked.\r\n</post>\r\n\r\n",
        "<post>\rThey fled.\r\rThey attacked.\r</post>",
    ],
)
def test_the_markup_is_the_sources_however_the_file_is_saved(tmp_path, translation):
    expected = FORUM.replace("Huyeron", "They fled").replace("Atacaron", "They attacked")
    assert english(tmp_path, FORUM, translation).text == expected


def test_a_translation_has_the_encoding_of_its_source(tmp_path):
    assert english(tmp_path, "Un café.", "A café.", "cp1252").text == "A café."


def test_what_is_not_annotated_stays_so(tmp_path):
    found = english(tmp_path, "Huyeron.\nOculto.\nSí.", "They all fled.\nHidden.\nYes.", unannotated=((9, 16),))
    assert [found.text[begin:end] for begin, end in found.unannotated] == ["Oculto."]


@pytest.mark.parametrize(("translation", "count"), [("One.", 1), ("One.\n\nTwo.", 3), ("", 0)])
def test_another_number_of_lines_is_refused(tmp_path, translation, count):
    with pytest.raises(FileError, match=rf'story.txt: has {count} lines, but its source "story" has 2\.'):
        english(tmp_path, "Uno.\nDos.\n", translation)


def test_what_is_left_untranslated_is_named(tmp_path, caplog):
    english(tmp_path, "Uno.\nDos.\nTres.", "One.\n\nThree.")
    english(tmp_path, "Uno.\nDos.", "Uno.\nDos.")
    assert "story.txt, line 2: is empty" in caplog.text
    assert "story.txt is the same as its source" in caplog.text


def folder_of(tmp_path, *names):
    for name in names:
        (tmp_path / name).touch()
    return tmp_path


def test_a_file_has_the_documents_name_or_differs_by_a_language(tmp_path):
    folder = folder_of(tmp_path, "ENG_1.txt", "ENG_11.txt", "SPA_2.xml", "ENG_2.txt", "Story.en.TXT", "unused.txt")
    found = files_for(["SPA_1", "SPA_2", "story"], folder)
    assert [path.name for path in found.values()] == ["ENG_1.txt", "SPA_2.xml", "Story.en.TXT"]


@pytest.mark.parametrize(
    ("names", "message"),
    [
        (["ENG_2.txt"], 'no translation of 2 of the 2 documents, such as "CMN_1"'),
        (["ENG_1.txt", "1.txt"], '2 translations of "CMN_1": 1.txt, ENG_1.txt'),
        (["ENG_1.txt"], 'could translate "CMN_1" or "SPA_1"'),
    ],
)
def test_a_missing_or_ambiguous_file_is_refused(tmp_path, names, message):
    with pytest.raises(FileError, match=message):
        files_for(["SPA_1", "CMN_1"], folder_of(tmp_path, *names))


@given(st.lists(st.tuples(*[st.text("a😀\n", max_size=3)] * 3), max_size=5))
def test_each_segment_is_found_in_the_english(parts):
    text, segments = "", []
    for between, source, translation in parts:
        text += between + source
        segments.append(Segment("story", len(text) - len(source), len(text), translation))
    document, placed = in_english(Document("story", text), segments)
    assert [document.text[each.begin : each.end] for each in placed] == [each.english for each in segments]
