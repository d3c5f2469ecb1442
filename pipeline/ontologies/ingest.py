"""An ontology as a corpus, so that its examples are annotated and cached like any other text.

Each example and counterexample is a document, with an id such as `Life_Die.example.3` or `Life_Die.counterexample.1`.
An example's trigger is in `mentions`. A counterexample has no mention there, so whatever trains on the corpus takes
it as a negative; its span, with the type that it is not, is in the file `COUNTEREXAMPLES`, in the same schema.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from pipeline.corpus.document import Document, Mention
from pipeline.corpus.provenance import write_provenance
from pipeline.corpus.tables import mention_table
from pipeline.ingest import write_shards
from pipeline.ontologies.loading import load_ontology
from pipeline.ontologies.model import Example
from pipeline.runtime.files import write_text
from pipeline.runtime.parquet import write_table

COUNTEREXAMPLES = "counterexamples.parquet"
DEFINITIONS = "definitions.json"  # {type: definition} for every type, in the ontology's order


def ingest_ontology(out: Path, *, ontology: str | Path) -> None:
    types = load_ontology(ontology).types
    examples = [d for each in types for d in _documents(each.name, "example", each.examples)]
    counterexamples = [d for each in types for d in _documents(each.name, "counterexample", each.counterexamples)]
    write_shards(out, examples + [replace(document, mentions=()) for document in counterexamples])
    write_table(out / COUNTEREXAMPLES, mention_table({d.id: d.mentions for d in counterexamples}))
    write_text(out / DEFINITIONS, json.dumps({each.name: each.definition for each in types}, indent=1))
    write_provenance(out, layout="the examples of an ontology")


def _documents(name: str, kind: str, examples: Sequence[Example]) -> Iterator[Document]:
    for number, example in enumerate(examples, 1):
        mention = Mention("E1", (example.span,), example.trigger, name)
        yield Document(f"{name}.{kind}.{number}", example.text, mentions=(mention,))
