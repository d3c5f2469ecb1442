"""A corpus whose gold is TBF: sources beside a file in character style, or in token style with its tables."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.corpus.document import Document, Mention
from pipeline.corpus.findings import noting, refuse
from pipeline.corpus.ontology import canonical_realis, canonical_type
from pipeline.corpus.pairing import Sources
from pipeline.corpus.sources import read_source
from pipeline.corpus.tbf import BEGIN, BLANKS, Block, Faults, parse_blocks
from pipeline.corpus.token_tables import find_token_tables, read_token_table
from pipeline.corpus.token_tbf import missing_table, read_token_tbf, token_ids, unknown_tokens
from pipeline.corpus.triggers import Trigger, fit_triggers, fits, is_overlong, overlong
from pipeline.errors import FileError, SluiceError
from pipeline.runtime.files import read_text


def sources_named_in(path: Path, sources: Sources, encoding: str) -> list[Path]:
    """The files that may be the sources of its documents, found without parsing it."""
    lines = (line.strip(BLANKS) for line in read_text(path, encoding).split("\n"))
    names = {line.removeprefix(BEGIN).strip(BLANKS) for line in lines if line.startswith(BEGIN)}
    return [source for name in sorted(names) for source in sources.by_id.get(name, ())]


def read_tbf_corpus(
    path: Path, sources: Sources, tables: Path | None, faults: list[FileError], *, encoding: str, language: str
) -> list[Document]:
    """The documents that can be read. `tables` is the folder of any token tables."""
    content = read_text(path, encoding)
    problems: Faults = []
    blocks = list(parse_blocks(content, problems))
    if not blocks and not problems:
        raise FileError(path, "has no documents. Copy the file again if it was cut short.")
    paths, documents = {}, {}
    for block in blocks:
        with noting(faults):
            paths[block.document] = source = sources.nearest(block.document, path, block.line)
            documents[block.document] = read_source(source, encoding=encoding, language=language)
    texts = {name: document.text for name, document in documents.items()}

    placed: dict[str, list[Mention]] = {}
    if tables and (problems or not _has_offsets(blocks, texts)):
        problems = []
        blocks = list(parse_blocks(content, problems, offsets=False))
        with noting(faults):
            _check_tokens(path, blocks, tables, texts, encoding)
            placed = {} if problems else read_token_tbf(path, tables, texts, encoding=encoding)
    else:
        for block in (block for block in blocks if block.document in texts):
            with noting(faults):
                placed[block.document] = _fitted(path, block, texts[block.document], paths[block.document])

    problems += (problem for block in blocks for problem in _unknown_realis(block))
    faults += (FileError(path, problem, line) for line, problem in problems)
    return [
        replace(document, mentions=tuple(mention._replace(type=canonical_type(mention.type)) for mention in found))
        for name, document in documents.items()
        if (found := placed.get(name)) is not None
    ]


def _triggers(block: Block) -> Iterator[Trigger]:
    """The text of a discontinuous mention does not say how it divides, so only the others can be checked."""
    for mention, (line, _) in zip(block.mentions, block.span_columns, strict=True):
        if len(mention.spans) == 1:
            yield Trigger(mention.text, *mention.spans[0], line)


def _has_offsets(blocks: Sequence[Block], texts: Mapping[str, str]) -> bool:
    """TBF does not name its style, and "16,17" could be either."""
    return all(fits(trigger, texts.get(block.document, "")) for block in blocks for trigger in _triggers(block))


def _fitted(path: Path, block: Block, text: str, source_path: Path) -> list[Mention]:
    locate = fit_triggers(list(_triggers(block)), text, path=path, source_path=source_path)
    mentions, faults = [], []
    for mention, (line, column) in zip(block.mentions, block.span_columns, strict=True):
        spans = tuple(locate(*span) for span in mention.spans)
        if is_overlong(spans, mention.text):
            faults.append(FileError(path, overlong(mention.text), line))
            continue
        words = " ".join(text[begin:end] for begin, end in spans)
        if spans[1:] and (max(end for _, end in spans) > len(text) or not _within(words, mention.text)):
            problem = f'the trigger "{mention.text}" is not at {column} of {source_path.name}, which has "{words}".'
            faults.append(FileError(path, f"{problem} Correct the offsets.", line))
        mentions.append(mention._replace(spans=spans, text=words))
    refuse(faults)
    return mentions


def _within(words: str, text: str) -> bool:
    return all(word in text for word in set(words.split()))


def _check_tokens(path: Path, blocks: Sequence[Block], tables: Path, texts: Mapping[str, str], encoding: str) -> None:
    """Find all the faults of the tables and the ids, where reading stops at the first."""
    paths = find_token_tables(tables)
    faults: list[FileError] = []
    problems: Faults = []
    for block in blocks:
        spans = token_ids(block, problems)
        if block.document not in paths:
            problems += missing_table(block, tables)
            continue
        with noting(faults):
            tokens = read_token_table(paths[block.document], texts.get(block.document), encoding=encoding)
            problems += unknown_tokens(block, spans, {token.id for token in tokens})
    refuse(faults + [FileError(path, problem, line) for line, problem in problems])


def _unknown_realis(block: Block) -> Iterator[tuple[int, str]]:
    for mention, (line, _) in zip(block.mentions, block.span_columns, strict=True):
        try:
            canonical_realis(mention.realis)
        except SluiceError as error:
            yield line, str(error)
