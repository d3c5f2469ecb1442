"""The sample's inline notation: `{Lima|GPE=Lima}` has a link, and `{mayor|per#ana}` is a nominal in a NIL cluster.

The type is in capitals for a name and in lower case for a nominal. Without `=title` or `#cluster`, a mention's
cluster is named by its text. Clusters hold across documents.
"""

import re
from pathlib import Path

from pipeline.corpus.document import Document
from pipeline.corpus.folders import document_id
from pipeline.corpus.markup import genre_of
from pipeline.entities.mention import NAME, NIL, NOMINAL, TYPES, Named
from pipeline.errors import FileError
from pipeline.runtime.files import read_text

_TYPE = "|".join([*TYPES, *map(str.lower, TYPES)])
_MENTION_OR_BRACE = re.compile(
    rf"\{{(?P<text>[^{{}}|]+)\|(?P<type>{_TYPE})(?:=(?P<title>[^{{}}|]+)|#(?P<cluster>[^{{}}|]+))?\}}|[{{}}]"
)


def read_notation(path: Path, language: str) -> tuple[Document, list[Named]]:
    notation, doc_id = read_text(path).replace("\r\n", "\n"), document_id(path)
    mentions, removed = [], 0
    for found in _MENTION_OR_BRACE.finditer(notation):
        if not (words := found["text"]):
            problem = f'this "{found[0]}" is not part of a mention. Write one as {{Lima|GPE=Lima}}.'
            raise FileError(path, problem, notation.count("\n", 0, found.start()) + 1)
        begin, kind = found.start() - removed, NAME if found["type"].isupper() else NOMINAL
        link = (found["title"] or f"{NIL}_{found['cluster'] or words}").replace(" ", "_")
        mentions.append(Named(doc_id, begin, begin + len(words), words, found["type"].upper(), kind, link))
        removed += len(found[0]) - len(words)
    text = _MENTION_OR_BRACE.sub(r"\g<text>", notation)
    return Document(doc_id, text, language, genre_of(text)), mentions
