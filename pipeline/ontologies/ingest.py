"""An ontology as a corpus, so that its examples are annotated and cached like any other text.

Each sentence is a document, named after its first use, as in `Life_Die.example.3` or `Life_Die.counterexample.1`.
Its `mentions` are all the examples with that text. A counterexample is no mention, so whatever trains on the corpus
takes it as a negative; its span, with the type that it is not, is in the file `COUNTEREXAMPLES`, in the same schema.
"""

import json
from collections import defaultdict
from collections.abc import Iterable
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
    ids: dict[str, str] = {}
    examples = _mentions(ids, "example", ((each.name, each.examples) for each in types))
    counterexamples = _mentions(ids, "counterexample", ((each.name, each.counterexamples) for each in types))
    write_shards(out, (Document(doc_id, text, mentions=tuple(examples[doc_id])) for text, doc_id in ids.items()))
    write_table(out / COUNTEREXAMPLES, mention_table(counterexamples))
    write_text(out / DEFINITIONS, json.dumps({each.name: each.definition for each in types}, indent=1))
    write_provenance(out, layout="the examples of an ontology")


def _mentions(
    ids: dict[str, str], kind: str, types: Iterable[tuple[str, Iterable[Example]]]
) -> defaultdict[str, list[Mention]]:
    """The marked spans by document. A text that `ids` lacks gets its id there."""
    mentions = defaultdict[str, list[Mention]](list)
    for name, examples in types:
        for number, example in enumerate(examples, 1):
            found = mentions[ids.setdefault(example.text, f"{name}.{kind}.{number}")]
            found.append(Mention(f"E{len(found) + 1}", (example.span,), example.trigger, name))
    return mentions
