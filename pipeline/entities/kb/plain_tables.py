"""Tables of titles, aliases, classes and texts, and lists of the names and classes of Wikidata items."""

import csv
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from pipeline.entities.kb.rows import ALIAS, ANCHOR, BATCH_BYTES, ITEM, Batch, Rows
from pipeline.entities.kb.spelling import WIKIDATA_ID, is_project_page, reference, title_of
from pipeline.entities.kb.wikidata import freebase_id
from pipeline.entities.kb.wikitext import read_passage
from pipeline.errors import FileError, SluiceError
from pipeline.languages import LANGUAGES, language_code
from pipeline.lexicons.streams import numbered_lines

LINES_ABOVE_HEADER = 10
Cells = dict[str, str]

# A spreadsheet quotes a cell for a comma or a quotation mark in it, even between tabs. `"Heroes"` is a title.
_QUOTED_BY_SPREADSHEET = re.compile(r'"((?=[^,"]*+(?:,|""))(?:[^"]|"")*+)"')


class Form(NamedTuple):
    name: str
    required: tuple[str, ...]
    optional: tuple[str, ...]
    read: Callable[[Rows, Cells, bool], None]


def _titles(rows: Rows, cells: Cells, texts: bool) -> None:
    titles = [title_of(cells.get(language, "")) or None for language in LANGUAGES]
    if not (title := next(filter(None, titles), None)):
        raise SluiceError("this row has no title. Give one, or remove the row.")
    if (item := cells.get("wikidata", "").upper()) and not WIKIDATA_ID.fullmatch(item):
        raise SluiceError(f'"{cells["wikidata"]}" is not a Wikidata id such as Q597.')
    if is_project_page(title):
        rows.passed_over["pages that are not articles"] += 1
    else:
        freebase = freebase_id(cells.get("freebase", ""))
        rows.titles.append((*titles, _count(cells, "pivots"), item or None, freebase or None))


def _aliases(rows: Rows, cells: Cells, texts: bool) -> None:
    count = _count(cells, "count")
    how = ANCHOR if count else ALIAS
    rows.name(language_code(cells["language"]), cells["alias"], _page(cells["title"]), how, count or 1)


def _classes(rows: Rows, cells: Cells, texts: bool) -> None:
    rows.classes.append((*_page(cells["title"]), cells["class"]))


def _texts(rows: Rows, cells: Cells, texts: bool) -> None:
    read_passage(rows, language_code(cells["language"]), cells["text"], texts=texts)


TITLES = Form("titles", ("en",), ("es", "zh", "pivots", "wikidata", "freebase"), _titles)
FORMS = (
    TITLES,
    Form("classes", ("title", "class"), (), _classes),
    Form("texts", ("language", "text"), ("title",), _texts),
    Form("aliases", ("title", "language", "alias"), ("count",), _aliases),
)


def batches(path: Path, *, texts: bool) -> Iterator[Batch]:
    lines = numbered_lines(path)
    start = list(islice(lines, LINES_ABOVE_HEADER))
    if start and "\r" in start[0][1]:
        raise FileError(path, "ends its lines with a carriage return alone. Save it with Unix or Windows line ends.")
    if start and WIKIDATA_ID.fullmatch(start[0][1].partition("\t")[0].strip()):
        read = partial(_read_items, path, _list_language(path, start[0][1]))
        yield from (partial(read, some) for some in _grouped(_split(path, chain(start, lines), "\t", False)))
    else:
        at, separator, header, form = _header(path, start)
        is_quoted = separator != "\t" or '"' in start[at][1]  # a title may begin with a quotation mark
        records = _split(path, chain(start[at + 1 :], lines), separator, is_quoted)
        yield from (partial(_read, path, form, header, some, texts) for some in _grouped(records))


def _header(path: Path, start: list[tuple[int, str]]) -> tuple[int, str, list[str], Form]:
    """The line that names the most columns of some form."""
    choices = []
    for at, (_, line) in enumerate(start):
        separator = max("\t,;", key=line.count)
        header = [cell.strip().strip('"').lower() for cell in line.split(separator)]
        for form in FORMS:
            choices.append((len({*form.required, *form.optional} & {*header}), at, separator, header, form))
    known, at, separator, header, form = max(choices, key=lambda each: each[0], default=(0, 0, "", [], TITLES))
    if not known:
        forms = "; ".join(f"{', '.join(form.required)} for {form.name}" for form in FORMS)
        raise FileError(path, f"is not a dump, and has no header that tells its kind. A table needs: {forms}.")
    if missing := [column for column in form.required if column not in header]:
        needed = ", ".join(form.required)
        raise FileError(path, f'has no column "{missing[0]}". A table of {form.name} needs: {needed}.', start[at][0])
    for column in filter(None, header):
        if column not in form.required + form.optional or header.count(column) > 1:
            columns = ", ".join(form.required + form.optional)
            problem = f'has a column "{column}" too many. A table of {form.name} may have, once each: {columns}.'
            raise FileError(path, problem, start[at][0])
    return at, separator, header, form


def _split(
    path: Path, lines: Iterator[tuple[int, str]], separator: str, is_quoted: bool
) -> Iterator[tuple[int, list[str]]]:
    for number, line in lines:
        if not is_quoted:
            cells = line.split(separator)
            yield number, list(map(_unquoted, cells)) if '"' in line else cells
            continue
        try:  # a quoted cell may run on over the next lines
            yield (
                number,
                next(csv.reader(chain([line], (f" {more}" for _, more in lines)), delimiter=separator, strict=True)),
            )
        except csv.Error as error:
            raise FileError(path, f"has a cell that cannot be read: {error}. Check its quotes.", number) from None


def _unquoted(cell: str) -> str:
    return quoted[1].replace('""', '"') if (quoted := _QUOTED_BY_SPREADSHEET.fullmatch(cell)) else cell


def _grouped(records: Iterator[tuple[int, list[str]]]) -> Iterator[list[tuple[int, list[str]]]]:
    group, size = [], 0
    for record in records:
        group.append(record)
        if (size := size + 64 + sum(map(len, record[1]))) > BATCH_BYTES:
            yield group
            group, size = [], 0
    yield group


def _read(path: Path, form: Form, header: list[str], records: list[tuple[int, list[str]]], texts: bool) -> Rows:
    rows = Rows()
    for number, values in records:
        values = [value.strip() for value in values]
        if not any(values):
            continue
        cells = dict(zip(header, values, strict=False))
        try:
            if any(values[len(header) :]):
                raise SluiceError(f"this row has {len(values)} cells, but the header has {len(header)}.")
            if len(values) < len(header) and values[-1].startswith('"') and values[-1].count('"') == 1:
                raise SluiceError("this row ends inside a quoted cell. Take the line break out of that cell.")
            if form is not TITLES and (empty := [column for column in form.required if not cells.get(column)]):
                raise SluiceError(f'this row has nothing in the column "{empty[0]}". Fill it, or remove the row.')
            form.read(rows, cells, texts)
        except SluiceError as error:
            raise FileError(path, str(error), number) from None
    return rows


def _list_language(path: Path, first_line: str) -> str | None:
    """The language of a list of names, and None for a list of classes."""
    if re.search(r"\tQ\d+(,|\t|$)", first_line):
        return None
    if len(named := LANGUAGES.keys() & re.split("[^a-z]", path.name.lower())) != 1:
        raise FileError(path, "lists names by Wikidata id, but not their language. Call it en.tsv, es.tsv or zh.tsv.")
    return named.pop()


def _read_items(path: Path, language: str | None, records: list[tuple[int, list[str]]]) -> Rows:
    rows = Rows()
    for number, cells in records:
        item, *values = (cell.strip() for cell in cells)
        if not WIKIDATA_ID.fullmatch(item):
            raise FileError(path, f'"{item}" is not a Wikidata id such as Q597, with a tab after it.', number)
        for value in filter(None, values):
            if language:
                rows.name(language, value, (ITEM, item), ALIAS)
            else:
                rows.classes.append((ITEM, item, value.partition(",")[2] or value.rstrip(",")))
    return rows


def _page(title: str) -> tuple[str, str]:
    return (ITEM, title) if WIKIDATA_ID.fullmatch(title) else ("en", reference(title))


def _count(cells: Cells, column: str) -> int:
    if not (found := re.fullmatch(r"(\d{1,12})(?:[.,]00?)?", cells.get(column) or "0")):
        raise SluiceError(f'the {column} "{cells[column]}" is not a whole number. Write it in digits alone.')
    return int(found[1])
