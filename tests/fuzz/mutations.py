"""Seeded damage to a file, of the kinds that break parsers."""

import json
import re

NUMBERS = [
    "0",
    "-1",
    "-0",
    "2147483648",
    "9999999999",
    "9" * 19,
    "9" * 400,
    "9" * 5000,
    "1e999",
    "nan",
    "٣",
    "²",
    "1_0",
]
ODDITIES = [
    *"\0\r\n\t \x1f\x85\xa0\u2028\ufeff\ud800ßİ中😀\"'\\/<>[]{}()|,;:#@&=-_.",
    *("\r\n", "\n\n", "\\ud800", "\\u0000", "&#0;", "&#xd800;", "&x;", f"&#{'9' * 5000};", f"&amp;#{'9' * 5000};"),
    *("<!--", "<?x?>", "<![CDATA[", '"""', "../"),
]
BRACKETS = [("[", "]"), ('{"a":', "}"), ("<a>", "</a>"), ("{{", "}}"), ("(", ")"), ("a.", "")]
VALUES = [None, True, 0, -1, 1.5, 2**31, 10**400, float("nan"), "", " ", "x", "\ud800", "\0", [], [[]], [0, 2**40], {}]

PIECE = re.compile(rb"\w+|[^\w]")


def mutated(content, random):
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        content = random.choice(MUTATIONS)(content, random)
    return content


def encoded(text):
    return text.encode(errors="surrogatepass")


def stretch(content, random):
    """The parts before, in and after some words and signs, a line, or an empty place."""
    pieces = content.splitlines(keepends=True) if random.random() < 0.25 else PIECE.findall(content)
    begin = random.randint(0, len(pieces))
    end = begin + random.choice([0, 1, 1, 1, 2, 3, 8])
    return b"".join(pieces[:begin]), b"".join(pieces[begin:end]), b"".join(pieces[end:])


def cut(content, random):
    before, _, after = stretch(content, random)
    return random.choice([before + after, before + after, before, after])


def splice(content, random):
    before, _, after = stretch(content, random)
    return before + stretch(content, random)[1] + after


def repeat(content, random):
    before, inside, after = stretch(content, random)
    return before + inside * min(random.choice([2, 2, 3, 2000]), 20_000 // (len(inside) + 1) + 2) + after


def flip(content, random):
    at = random.randint(0, len(content))
    return content[:at] + bytes(byte ^ 1 << random.randrange(8) for byte in content[at : at + 1]) + content[at + 1 :]


def renumber(content, random):
    if not (numbers := list(re.finditer(rb"[0-9]{1,9}", content))):
        return content
    old = random.choice(numbers)
    new = random.choice(NUMBERS) if random.random() < 0.7 else str(int(old[0]) + random.randint(-9, 9))
    return content[: old.start()] + encoded(new) + content[old.end() :]


def insert(content, random):
    before, inside, after = stretch(content, random)
    return before + encoded(random.choice(ODDITIES)) + random.choice([inside, b""]) + after


def nest(content, random):
    before, inside, after = stretch(content, random)
    (opening, closing), depth = random.choice(BRACKETS), random.choice([1, 150, 3000])
    return before + encoded(opening * depth) + inside + encoded(closing * depth) + after


def retype(content, random):
    """Put another JSON value in the place of one, or drop it. The file may be JSON, or have JSON on a line."""
    for text in (content, random.choice(content.splitlines() or [b""]).rstrip(b",")):
        try:
            root = [json.loads(text)]
            parent, key = random.choice(list(places(root)))
        except (ValueError, RecursionError):
            continue
        parent[key] = random.choice(VALUES)
        if parent is not root and random.random() < 0.15:
            del parent[key]
        return content.replace(text, json.dumps(root[0]).encode(), 1)
    return insert(content, random)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


MUTATIONS = [cut, splice, repeat, flip, renumber, renumber, insert, nest, retype, retype]
