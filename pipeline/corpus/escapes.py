"""The escapes of HTML and XML, such as `&amp;`."""

import html
import re

_ENDLESS_NUMBER = re.compile(r"&(?=#[0-9]{33})")


def unescape(text: str) -> str:
    """As `html.unescape`, which fails on a number of thousands of digits. Here one stays as it is."""
    return html.unescape(_ENDLESS_NUMBER.sub("&amp;", text)) if "&" in text else text
