"""What TAC's document ids say: `SPA_DF_000123` is a Spanish forum, and `NYT_ENG_20130501.0001` English news."""

import re

_LANGUAGES = {"ENG": "en", "SPA": "es", "CMN": "zh"}
_GENRES = {"NW": "newswire", "DF": "forum"}
_ID = re.compile(r"(?P<agency>[A-Z]{3}_(?=(?:ENG|SPA|CMN)_\d))?(?P<language>ENG|SPA|CMN)_(?P<genre>(?:NW|DF)(?=_))?")


def language_in(doc_id: str) -> str | None:
    return _LANGUAGES[parts["language"]] if (parts := _ID.match(doc_id)) else None


def genre_in(doc_id: str) -> str | None:
    return _GENRES.get("NW" if parts["agency"] else parts["genre"]) if (parts := _ID.match(doc_id)) else None
