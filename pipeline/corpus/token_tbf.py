"""TBF whose spans are token ids, as in TAC 2014 and 2015, read into and written from character spans."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Mapping, Sequence
from operator import attrgetter
from pathlib import Path

from evaluation.editions import TAC_2015
from pipeline.corpus.document import Mention, Span
from pipeline.corpus.tbf import BLANKS, Block, Faults, format_tbf, parse_blocks, refuse_first
from pipeline.corpus.token_tables import Token, find_token_tables, read_token_table
from pipeline.corpus.triggers import is_overlong, overlong
from pipeline.errors import SluiceError
from pipeline.runtime.files import read_text

Tables = Mapping[str, Sequence[Token]]


def read_token_tbf(
    path: Path, tables_dir: Path, texts: Mapping[str, str] | None = None, *, encoding: str = "utf-8"
) -> dict[str, list[Mention]]:
    """Each document's mentions in file order. Neighbouring tokens make one piece of a span.

    Where `texts` has a document's source, its table is checked against it and gives the mentions their text.
    """
    paths = find_token_tables(tables_dir)
    faults: Faults = []
    documents: dict[str, list[Mention]] = {}
    for block in parse_blocks(read_text(path, encoding), faults, offsets=False):
        if block.document in paths:
            text = (texts or {}).get(block.document)
            tokens = read_token_table(paths[block.document], text, encoding=encoding)
            documents[block.document] = _placed(block, tokens, text, faults)
        else:
            documents[block.document] = []
            faults += missing_table(block, tables_dir)
    refuse_first(path, faults)
    return documents


def token_ids(block: Block, faults: Faults) -> list[frozenset[str]]:
    """The ids in each mention's span. Their order and repetition mean nothing."""
    spans = [frozenset(name.strip(BLANKS) for name in column.split(",")) for _, column in block.span_columns]
    for (line, column), ids in zip(block.span_columns, spans, strict=True):
        if "" in ids or ";" in column:
            problem = f'the span "{column}" is not token ids, such as "t3,t5".'
            faults.append((line, f"{problem} For character offsets, leave out --tokens."))
    return spans


def missing_table(block: Block, tables_dir: Path) -> Faults:
    """The fault of a block that has no table, unless it needs none."""
    problem = f'the document "{block.document}" has no token table {block.document}.tab in {tables_dir}.'
    return [(block.line, problem)] if block.mentions else []


def unknown_tokens(block: Block, spans: Iterable[Collection[str]], known: Collection[str]) -> Faults:
    return [
        (line, f'the token id "{name}" is not in the table of "{block.document}". Are these the right tables?')
        for (line, _), ids in zip(block.span_columns, spans, strict=True)
        for name in sorted(ids)
        if name and name not in known
    ]


def _placed(block: Block, tokens: Sequence[Token], text: str | None, faults: Faults) -> list[Mention]:
    tokens = sorted(tokens, key=attrgetter("begin"))
    places = {token.id: place for place, token in enumerate(tokens)}
    spans = token_ids(block, faults)
    faults += unknown_tokens(block, spans, places)
    mentions = []
    for mention, ids, (line, _) in zip(block.mentions, spans, block.span_columns, strict=True):
        pieces = _pieces({places[name] for name in ids if name in places}, tokens)
        if is_overlong(pieces, mention.text):
            faults.append((line, overlong(mention.text)))
            continue
        words = mention.text if text is None else " ".join(text[begin:end] for begin, end in pieces)
        mentions.append(mention._replace(spans=pieces, text=words))
    return mentions


def _pieces(places: Collection[int], tokens: Sequence[Token]) -> tuple[Span, ...]:
    begins = sorted(tokens[place].begin for place in places if place - 1 not in places)
    ends = sorted(tokens[place].end for place in places if place + 1 not in places)
    return tuple(zip(begins, ends, strict=True))


def format_token_tbf(mentions: Mapping[str, Sequence[Mention]], tables: Tables, run: str) -> str:
    """Like `format_tbf`, with the tokens that each span touches. A mention that touches none is refused.

    Pass predictions through `fit_for_2015` first if the 2015 edition is to score them.
    """
    ordered = {document: _in_order(tables, document) for document in mentions}

    def span_column(document: str, mention: Mention) -> str:
        if not (tokens := _touched(mention, ordered[document])):
            raise SluiceError(f'The mention "{mention.id}" of "{document}" touches no token of its token table.')
        return ",".join(token.id for token in tokens)

    return format_tbf(mentions, run=run, span_column=span_column)


def fit_for_2015(
    mentions: Mapping[str, Sequence[Mention]], tables: Tables
) -> tuple[dict[str, list[Mention]], list[str]]:
    """Mentions that the 2015 edition accepts, and a note on each change. The official converter made the same ones.

    A mention that touches no token is dropped. Of two in one hopper with the same visible tokens, the later leaves it.
    """
    fitted: dict[str, list[Mention]] = {document: [] for document in mentions}
    notes = []
    for document, found in mentions.items():
        table, seen = _in_order(tables, document), set()
        for mention in found:
            if not (tokens := _touched(mention, table)):
                notes.append(f'The mention "{mention.id}" of "{document}" touches no token, and is dropped.')
                continue
            place = mention.hopper, frozenset(token.id for token in tokens if TAC_2015.sees(token.text))
            if mention.hopper is not None and place in seen:
                notes.append(f'The mention "{mention.id}" of "{document}" leaves a hopper that has its tokens twice.')
                mention = mention._replace(hopper=None)
            seen.add(place)
            fitted[document].append(mention)
    return fitted, notes


def _in_order(tables: Tables, document: str) -> list[Token]:
    return sorted(tables.get(document, ()), key=attrgetter("begin"))


def _touched(mention: Mention, tokens: Sequence[Token]) -> list[Token]:
    touched: list[Token] = []
    for begin, end in mention.spans:
        first = bisect_right(tokens, begin, key=attrgetter("end"))
        touched += tokens[first : bisect_left(tokens, end, key=attrgetter("begin"))]
    return list(dict.fromkeys(touched))
