"""A user's unlabelled texts, streamed: plain files, JSON Lines and Wikipedia dumps, any of them compressed."""

from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from pipeline.corpus.folders import files_under
from pipeline.corpus.safe_json import located, parse_object, required
from pipeline.errors import FileError
from pipeline.lexicons.streams import head, numbered_lines, opened, plain_name

JSON_LINES = (".jsonl", ".ndjson", ".json")
SHORTEST_ARTICLE = 500  # characters; below it are stubs, whose few words would outweigh those of real articles


def lines_in(source: Path) -> Iterator[str]:
    for path in files_under(source) if source.is_dir() else [source]:
        if _is_dump(path):
            yield from (line for _, text in _articles(path) for line in text.splitlines())
        elif plain_name(path).suffix in JSON_LINES:
            yield from (line for (text,) in _records(path, "text") for line in text.splitlines())
        else:
            yield from (line for _, line in numbered_lines(path))


def titled_texts(source: Path) -> Iterator[tuple[str, str]]:
    """In a folder, a plain file is one text, and its name is the title."""
    for path in files_under(source) if source.is_dir() else [source]:
        if _is_dump(path):
            yield from _articles(path)
        elif plain_name(path).suffix in JSON_LINES:
            yield from ((title, text) for title, text in _records(path, "title", "text"))
        elif source.is_dir():
            yield plain_name(path).stem, "\n".join(line for _, line in numbered_lines(path))
        else:
            problem = "is not a Wikipedia XML dump, a folder of texts, or a .jsonl file with a title and text a line."
            raise FileError(path, problem)


def _records(path: Path, *fields: str) -> Iterator[list[str]]:
    for number, line in numbered_lines(path):
        with located(path, number):
            record = parse_object(line, path, number)
            yield [required(record, field, str) for field in fields]


def _is_dump(path: Path) -> bool:
    start = head(path)[:1000].removeprefix(b"\xef\xbb\xbf").lstrip()
    return start.startswith(b"<") and b"<mediawiki" in start


def _articles(dump: Path) -> Iterator[tuple[str, str]]:
    """Without their markup. Redirects, stubs and the pages of other namespaces are passed over."""
    from gensim.corpora.wikicorpus import filter_wiki

    with opened(dump) as file:
        try:
            for _, page in etree.iterparse(file, tag="{*}page", resolve_entities=False, no_network=True):
                if page.findtext("{*}ns", "0") == "0" and page.find("{*}redirect") is None:
                    text = filter_wiki(page.findtext("{*}revision/{*}text", ""))
                    if len(text) >= SHORTEST_ARTICLE:
                        yield page.findtext("{*}title", ""), text
                page.clear()
                while page.getprevious() is not None:
                    del page.getparent()[0]
        except etree.XMLSyntaxError as error:
            raise FileError(dump, "is cut short or damaged. Copy or download it again.", error.lineno) from None
