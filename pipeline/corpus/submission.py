"""Checking a TBF file for all that the official validator means to check, in one pass."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from graphlib import CycleError, TopologicalSorter
from itertools import islice, pairwise
from pathlib import Path

from evaluation.editions import canonical
from pipeline.corpus.document import REALIS
from pipeline.corpus.tbf import BEGIN, Block, Faults, Line, Relation, parse_blocks
from pipeline.corpus.token_tables import find_token_tables, read_token_table
from pipeline.corpus.token_tbf import missing_table, token_ids, unknown_tokens
from pipeline.corpus.type_lists import read_type_list
from pipeline.errors import FileError
from pipeline.runtime.files import read_text

ORDERINGS = ("After", "Subevent")
TOLERATED_RELATIONS = 10  # of unknown names, as in the official validator
MAX_CYCLES = 20  # that are listed for a document and a kind of link


@dataclass
class Submission:
    """What a file holds, and what is wrong with it. Warnings do not make it invalid."""

    documents: int = 0
    mentions: int = 0
    hoppers: int = 0  # singletons included
    faults: list[FileError] = field(default_factory=list)
    warnings: list[FileError] = field(default_factory=list)


def check_submission(
    path: Path,
    *,
    tokens: Path | None = None,
    sources: Path | Mapping[str, str] | None = None,
    types: Path | Collection[str] | None = None,
    encoding: str = "utf-8",
) -> Submission:
    """List every fault of a TBF file in order of line, and then those of its token tables.

    `tokens` is the folder of tables for token style. `sources` is a folder of the documents, or their texts by id.
    `types` is a file that lists the legal types, or their names.
    """
    try:
        text = read_text(path, encoding)
    except FileError as error:
        return Submission(faults=[error])
    texts = _texts(sources, encoding) if isinstance(sources, Path) else sources
    names = read_type_list(types, encoding=encoding) if isinstance(types, Path) else types
    legal_types = None if names is None else set(map(canonical, names))
    tables = find_token_tables(tokens) if tokens else {}

    faults: Faults = []
    table_faults = []
    blocks = list(parse_blocks(text, faults, offsets=tokens is None))
    for block in blocks:
        faults += [*_unknown_members(block), *_cycles(block)]
        if not block.document:
            faults.append((block.line, f'the document has no id. Write "{BEGIN} ID".'))
        elif texts is not None:
            faults += _outside_source(block, texts.get(block.document))
        if legal_types is not None:
            faults += _unlisted_types(block, legal_types)
        if tokens:
            spans = token_ids(block, faults)
            if block.document not in tables:
                faults += missing_table(block, tokens)
                continue
            try:
                table = read_token_table(tables[block.document], (texts or {}).get(block.document), encoding=encoding)
            except FileError as error:
                table_faults.append(error)
            else:
                faults += unknown_tokens(block, spans, {token.id for token in table})
    if not blocks:
        faults.append((0, f'has no document. In TBF, each begins with "{BEGIN} ID".'))
    strange = [fault for block in blocks for fault in _unknown_relations(block)]
    doubts = [doubt for block in blocks for doubt in _doubts(block)]
    return Submission(
        documents=len({block.document for block in blocks}),
        mentions=sum(len(block.mentions) for block in blocks),
        hoppers=sum(len(set(_events(block).values())) for block in blocks),
        faults=_located(path, faults + strange[TOLERATED_RELATIONS:]) + table_faults,
        warnings=_located(path, doubts + strange[:TOLERATED_RELATIONS]),
    )


def _texts(sources: Path, encoding: str) -> dict[str, str]:
    from pipeline.corpus.reading import read_input  # slow to import, and most checks have no sources

    return {document.id: document.text for document in read_input(sources, encoding=encoding)}


def _located(path: Path, faults: Faults) -> list[FileError]:
    return [FileError(path, problem, line or None) for line, problem in sorted(faults, key=lambda fault: fault[0])]


def _events(block: Block) -> dict[str, tuple[str, str]]:
    """For each mention id, a key that it shares with just the mentions of its hopper."""
    return {m.id: ("mention", m.id) if m.hopper is None else ("hopper", m.hopper) for m in block.mentions}


def _unknown_members(block: Block) -> Iterator[Line]:
    """Those of hoppers are the parser's to find."""
    known = {mention.id for mention in block.mentions}
    for relation in block.relations:
        for name in dict.fromkeys(relation.members):
            if name not in known and not relation.is_hopper:
                yield relation.line, f'the relation names "{name}", which is no mention of this document.'


def _unknown_relations(block: Block) -> Iterator[Line]:
    for relation in block.relations:
        if not relation.is_hopper and relation.name not in ORDERINGS:
            yield relation.line, f'there is no relation "{relation.name}". Use Coreference, After or Subevent.'


def _cycles(block: Block) -> Iterator[Line]:
    """The links that close a circle of one kind of link, with each hopper taken as one event."""
    events = _events(block)
    for name in ORDERINGS:
        links: dict[tuple[object, object], Relation] = {}
        for link in block.relations:
            if link.name == name and link.members[0] in events and link.members[1] in events:
                links.setdefault((events[link.members[0]], events[link.members[1]]), link)
        for cycle in islice(iter(partial(_cycle, links), []), MAX_CYCLES):
            last = links.pop(max(cycle, key=links.__getitem__))
            problem = f'this link closes a cycle of {name} links through "{last.members[0]}" or its hopper.'
            yield last.line, f"{problem} Remove one."


def _cycle(links: Iterable[tuple[object, object]]) -> list[tuple[object, object]]:
    graph = TopologicalSorter[object]()
    for source, target in links:
        graph.add(target, source)
    try:
        graph.prepare()
    except CycleError as error:
        return list(pairwise(error.args[1]))
    return []


def _outside_source(block: Block, text: str | None) -> Iterator[Line]:
    if text is None:
        yield block.line, f'the document "{block.document}" is not among the sources.'
        return
    for (line, column), mention in zip(block.span_columns, block.mentions, strict=True):
        if any(end > len(text) for _, end in mention.spans):
            yield line, f'the span "{column}" ends beyond the source, which has {len(text):,} characters.'


def _unlisted_types(block: Block, legal: Collection[str]) -> Iterator[Line]:
    for (line, _), mention in zip(block.span_columns, block.mentions, strict=True):
        if canonical(mention.type) not in legal:
            yield line, f'the type "{mention.type}" is not in the list of types.'


def _doubts(block: Block) -> Iterator[Line]:
    """What is legal, but seldom meant."""
    for relation in block.relations:
        if relation.is_hopper and len(set(relation.members)) == 1:
            yield relation.line, "the hopper has one mention. A singleton needs no line."
    for (line, _), mention in zip(block.span_columns, block.mentions, strict=True):
        if mention.realis not in (*REALIS, None):
            yield line, f'there is no realis "{mention.realis}". Use {", ".join(REALIS)}.'
