"""Token-style TBF as the scorer sees it: a span is a set of ids, and each id counts as one position."""

from collections import defaultdict
from collections.abc import Container, Sequence
from pathlib import Path

from evaluation.editions import TAC_2015, Edition
from pipeline.corpus.document import Mention
from pipeline.corpus.tbf import Block, Faults, parse_blocks, refuse_first
from pipeline.corpus.token_tables import find_token_tables, read_token_table
from pipeline.corpus.token_tbf import missing_table, token_ids, unknown_tokens
from pipeline.errors import FileError
from pipeline.runtime.files import read_text


class TokenSpans:
    """Reads the files that are scored together, and gives a token id the same position in all of them."""

    def __init__(self, tables_dir: Path, edition: Edition, encoding: str) -> None:
        self.tables_dir, self.edition, self.encoding = tables_dir, edition, encoding
        self.warnings: list[str] = []
        self._paths = find_token_tables(tables_dir)
        self._words: dict[str, dict[str, str]] = {}
        self._positions: dict[str, dict[str, int]] = defaultdict(dict)

    def read(self, path: Path, *, only: Container[str] | None = None, hoppers: bool = True) -> dict[str, list[Mention]]:
        """Like `read_tbf`. Ids that the tables lack are scored with a warning, but refused with the hoppers of 2015."""
        faults: Faults = []
        doubts: Faults = []
        documents = {}
        for block in parse_blocks(read_text(path, self.encoding), faults, only=only, hoppers=hoppers, offsets=False):
            documents[block.document] = self._mentions(block, faults, doubts) if block.mentions else []
            if self.edition is TAC_2015:
                faults += _twins(block, documents[block.document])
        refuse_first(path, faults + doubts if hoppers and self.edition is TAC_2015 else faults)
        if doubts:
            line, problem = doubts[0]
            more = f" The tables fail to fit in {len(doubts):,} places." if doubts[1:] else ""
            self.warnings.append(f"{FileError(path, problem, line)}{more} The ids are scored as they are written.")
        return documents

    def _mentions(self, block: Block, faults: Faults, doubts: Faults) -> list[Mention]:
        spans = token_ids(block, faults)
        if block.document in self._paths:
            words = self._table(block.document)
            doubts += unknown_tokens(block, spans, words)
        else:
            words = {}
            doubts += missing_table(block, self.tables_dir)
        positions = self._positions[block.document]
        mentions = []
        for mention, ids in zip(block.mentions, spans, strict=True):
            visible = (name for name in ids if self.edition.sees(words.get(name, "")))
            places = sorted(positions.setdefault(name, len(positions)) for name in visible)
            mentions.append(mention._replace(spans=tuple((place, place + 1) for place in places)))
        return mentions

    def _table(self, document: str) -> dict[str, str]:
        if document not in self._words:
            tokens = read_token_table(self._paths[document], encoding=self.encoding)
            self._words[document] = {token.id: token.text for token in tokens}
        return self._words[document]


def _twins(block: Block, mentions: Sequence[Mention]) -> Faults:
    """The mentions that repeat the visible tokens of another in their hopper."""
    faults = []
    seen_on: dict[object, int] = {}
    for (line, _), mention in zip(block.span_columns, mentions, strict=True):
        if mention.hopper is not None and (first := seen_on.setdefault((mention.hopper, mention.spans), line)) != line:
            problem = f'"{mention.id}" has the tokens and the hopper of the mention on line {first}'
            faults.append((line, f"{problem}, which the 2015 edition forbids. Take one out of the hopper."))
    return faults
