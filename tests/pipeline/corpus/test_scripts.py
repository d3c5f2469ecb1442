from pathlib import Path

import pytest

from pipeline.corpus.document import Document
from pipeline.corpus.scripts import checked_as
from pipeline.errors import FileError

LATIN = "La policía detuvo a tres hombres después del ataque."
CHINESE = "昨天警方在ATM附近逮捕了三名男子，事故造成两人死亡。"
RUSSIAN = "Полиция задержала троих мужчин после нападения."
ARABIC = "اعتقلت الشرطة ثلاثة رجال بعد الهجوم على الميناء"
MARKED_UP = '<doc id="a_long_name_in_letters">\n<post author="somebody" datetime="yesterday">\n{}\n</post>\n</doc>'


@pytest.mark.parametrize(
    ("text", "language", "message"),
    [
        (CHINESE, "en", r"Chinese characters, but the language is en \(English\). .* --language zh\."),
        (MARKED_UP.format(CHINESE), "es", "Chinese characters"),
        (LATIN, "zh", r"Latin letters.* --language en or es\."),
        *((text, language, "another script") for text in (RUSSIAN, ARABIC) for language in ("en", "es", "zh")),
    ],
)
def test_another_script_is_refused_by_name(text, language, message):
    with pytest.raises(FileError, match=f'news: the document "story" is written in {message}'):
        checked_as(language, [Document("story", text), Document("empty", "")], Path("news"))


@pytest.mark.parametrize("language", ["en", "es", "zh"])
@pytest.mark.parametrize("text", [LATIN + CHINESE, LATIN + CHINESE + RUSSIAN, "", "OK", "你好", "😀 12,5 " * 20])
def test_mixed_and_tiny_texts_pass(text, language, caplog):
    assert checked_as(language, [Document("story", text)], Path()) == [Document("story", text, language)]
    assert not caplog.text


def test_a_few_strays_are_named_and_kept(caplog):
    documents = [Document(str(number), text) for number, text in enumerate([RUSSIAN, CHINESE, *[LATIN] * 3])]
    assert checked_as("en", documents, Path()) == documents
    assert 'the document "0" is written in another script' in caplog.text
    assert 'Nor do these fit: "1".' in caplog.text


def test_a_document_that_is_marked_as_another_language_is_refused():
    with pytest.raises(FileError, match=r"marked as es \(Spanish\)"):
        checked_as("en", [Document("story", LATIN, "es")], Path())
