"""Annotated corpora, as the default extractor's stages name and read them."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa

from features import Tokens
from pipeline.annotation.reading import read_tokens
from pipeline.corpus.document import Document, Mention
from pipeline.corpus.ontology import type_key
from pipeline.encoders.layer import COLUMN
from pipeline.events.alignment import Found, gold_in
from pipeline.events.default.marking import Background, Marking
from pipeline.events.system import METHOD_NEEDS
from pipeline.ingest import write_shards
from pipeline.ontologies.ingest import COUNTEREXAMPLES, DEFINITIONS
from pipeline.runtime.parquet import read_table

_TRIGGER = re.compile(r"\{([^{}|]+)\|(\w+)\}")
_IN_ACE = {"Contact_Correspondence": "Contact_Phone-Write", "Movement_Transport-Person": "Movement_Transport"}
_LESSER_IN_ACE = {"Conflict_Attack": "Life_Die", "Transaction_Transfer-Money": "Transaction_Transfer-Ownership"}


class Texts(NamedTuple):
    corpora: Mapping[str, Path]
    layers: Mapping[str, Path]  # under "corpus layer"

    def tokens(self, *names: str) -> Tokens:
        tables = []
        for name in names:
            own = {key: path for key, path in self.layers.items() if key.startswith(f"{name} ")}
            tables.append(read_tokens(own, [*METHOD_NEEDS["default"], COLUMN]).table.arrow)
        return Tokens.of(pa.concat_tables(tables))

    def mentions(self, *names: str, table: str = "mentions") -> Found:
        paths = (self.corpora[name] / table for name in names)
        return [each for path in paths if path.exists() for each in gold_in(read_table(path))]

    def definitions(self, name: str) -> dict[str, str]:
        return json.loads((self.corpora[name] / DEFINITIONS).read_bytes())

    def marking(
        self, names: Iterable[str], types: list[str], background: Background, *, is_complete: bool = True
    ) -> Marking:
        examples = in_types(self.mentions(*names), types)
        counterexamples = in_types(self.mentions(*names, table=COUNTEREXAMPLES), types)
        return Marking(self.tokens(*names), examples, counterexamples, types, background, is_complete)


def in_types(found: Found, types: list[str]) -> Found:
    """Labels as `types` spells them. Where some are not among them, they are Rich ERE's and are brought into ACE's."""
    names = {type_key(name): name for name in types}
    found = [(doc_id, m._replace(type=names.get(type_key(m.type), m.type))) for doc_id, m in found]
    if {mention.type for _, mention in found} <= set(types):
        return found
    tags = {(doc_id, mention.spans, mention.type) for doc_id, mention in found}
    kept = ((doc_id, m) for doc_id, m in found if (doc_id, m.spans, _LESSER_IN_ACE.get(m.type)) not in tags)
    renamed = ((doc_id, m._replace(type=_IN_ACE.get(m.type, m.type))) for doc_id, m in kept)
    return [(doc_id, mention) for doc_id, mention in renamed if mention.type in types]


def ingest_practice(out: Path, *, practice: Path) -> None:
    """Small invented ontologies, each with documents in which `{words|Type}` marks every trigger."""
    documents, definitions = [], dict[str, str]()
    for path in sorted(practice.glob("*.toml")):
        field = tomllib.loads(path.read_text("utf-8"))
        definitions |= {f"{path.stem}_{name}": text for name, text in field["types"].items()}
        for number, marked in enumerate(field["documents"]):
            mentions = []
            for trigger in _TRIGGER.finditer(marked):
                begin = len(_TRIGGER.sub(r"\1", marked[: trigger.start()]))
                span = begin, begin + len(trigger[1])
                mentions.append(Mention(f"E{begin}", (span,), trigger[1], f"{path.stem}_{trigger[2]}"))
            documents.append(Document(f"{path.stem}.{number}", _TRIGGER.sub(r"\1", marked), mentions=tuple(mentions)))
    write_shards(out, documents)
    (out / DEFINITIONS).write_text(json.dumps(definitions))
