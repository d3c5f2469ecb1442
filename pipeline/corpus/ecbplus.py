"""ECB+ as Cybulska and Vossen publish it: tokens and markables in XML, and a table of the validated sentences."""

import csv
import io
import logging
import re
from collections.abc import Container, Iterable, Iterator
from pathlib import Path

from pipeline.corpus.components import connected_components
from pipeline.corpus.document import Document, Mention, Span
from pipeline.corpus.folders import document_id
from pipeline.corpus.ontology import canonical_type
from pipeline.corpus.pieces import text_at
from pipeline.corpus.safe_xml import Element, line_of, parse_xml
from pipeline.corpus.triggers import is_overlong, overlong
from pipeline.errors import FileError
from pipeline.runtime.files import read_text

COLUMNS = ("Topic", "File", "Sentence Number")
ACTION_TAGS = ("ACTION_", "NEG_ACTION_")
NO_SPACE_BEFORE = {".", ",", ":", ";", "!", "?", ")", "'s", "n't"}
NO_SPACE_AFTER = {"("}

_WORD = re.compile(r"\S")

logger = logging.getLogger(__name__)


def read_ecbplus(xml_files: Iterable[Path], sentence_table: Path | None) -> list[Document]:
    """The documents, sorted by id, with a sentence on each line. A table limits them to its validated sentences."""
    validated = _validated_sentences(sentence_table) if sentence_table else None
    documents, unlisted, left_out = [], [], 0
    for path in sorted(xml_files, key=document_id):
        name = document_id(path)
        if validated is not None and name not in validated:
            unlisted.append(name)
            continue
        document, outside = _read_document(path, None if validated is None else validated[name])
        documents.append(document)
        left_out += outside
    if sentence_table is None:
        logger.warning("ECB+ is annotated only in part. Add its sentence table to keep to the validated sentences.")
    elif not documents:
        raise FileError(sentence_table, "lists none of these documents. Do they have their published names?")
    if unlisted:
        logger.warning("Left out the ECB+ documents with no validated sentence: %s", ", ".join(unlisted))
    if left_out:
        logger.warning("Left out %d ECB+ event mentions outside the validated sentences.", left_out)
    return documents


def _validated_sentences(path: Path) -> dict[str, set[int]]:
    sentences: dict[str, set[int]] = {}
    rows = csv.reader(io.StringIO(read_text(path), newline=None))
    try:
        for row in rows:
            cells = [cell.strip() for cell in row]
            if any(cells) and cells[0].lower() != COLUMNS[0].lower():
                topic, file, number = cells[: len(COLUMNS)]
                sentences.setdefault(f"{int(topic)}_{file}", set()).add(int(number))
    except (ValueError, csv.Error):
        problem = f'this row is not "{",".join(COLUMNS)}", such as "1,10ecbplus,3". Use the table as it is published.'
        raise FileError(path, problem, rows.line_num) from None
    return sentences


def _read_document(path: Path, sentences: Container[int] | None) -> tuple[Document, int]:
    """The document, and how many of its event mentions lie outside these sentences."""
    root = parse_xml(path)
    if root.find("Markables") is None:
        raise FileError(path, "is not ECB+: it has no <Markables>. Is it the right file?", line_of(root))
    tokens = root.findall("token")
    kept = [token for token in tokens if sentences is None or _sentence(path, token) in sentences]
    text, spans = _join(kept)
    token_ids = {token.get("t_id") for token in tokens}
    hoppers = connected_components(_coreference_links(root))

    mentions, outside = [], 0
    for markable in root.iterfind("Markables/*"):
        anchors = [anchor.get("t_id", "") for anchor in markable.iterchildren("token_anchor")]
        if not anchors or not markable.tag.startswith(ACTION_TAGS):  # with no anchor it names a cluster
            continue
        if missing := [anchor for anchor in anchors if anchor not in token_ids]:
            raise FileError(path, f'there is no token "{missing[0]}". Correct the anchor.', line_of(markable))
        if not all(anchor in spans for anchor in anchors):
            outside += 1
            continue
        pieces = _pieces(sorted({spans[anchor] for anchor in anchors}), text)
        name = markable.get("m_id", "")
        if is_overlong(pieces):
            raise FileError(path, overlong(f"m{name}"), line_of(markable))
        kind = canonical_type(markable.tag.removeprefix("NEG_"))
        hopper = f"h{hoppers[name]}" if name in hoppers else None
        mentions.append(Mention(f"m{name}", pieces, text_at(text, pieces), kind, hopper=hopper))
    return Document(document_id(path), text, mentions=tuple(mentions)), outside


def _sentence(path: Path, token: Element) -> int:
    try:
        return int(token.get("sentence", ""))
    except ValueError:
        raise FileError(path, 'this <token> has no "sentence" number. Add it.', line_of(token)) from None


def _join(tokens: list[Element]) -> tuple[str, dict[str, Span]]:
    """Running text, since the corpus has only tokens, and the span of each token in it."""
    parts: list[str] = []
    spans: dict[str, Span] = {}
    end, previous_word, previous_sentence = 0, "", None
    for token in tokens:
        word, sentence = (token.text or "").strip(), token.get("sentence")
        if not parts:
            gap = ""
        elif sentence != previous_sentence:
            gap = "\n"
        else:
            gap = "" if word in NO_SPACE_BEFORE or previous_word in NO_SPACE_AFTER else " "
        parts += [gap, word]
        begin, end = end + len(gap), end + len(gap) + len(word)
        spans[token.get("t_id", "")] = begin, end
        previous_word, previous_sentence = word, sentence
    return "".join(parts) + "\n", spans


def _pieces(tokens: list[Span], text: str) -> tuple[Span, ...]:
    """One span for each run of adjacent tokens."""
    pieces = tokens[:1]
    for begin, end in tokens[1:]:
        if _WORD.search(text, pieces[-1][1], begin):
            pieces.append((begin, end))
        else:
            pieces[-1] = pieces[-1][0], end
    return tuple(pieces)


def _coreference_links(root: Element) -> Iterator[list[str]]:
    for relation in root.iter("INTRA_DOC_COREF", "CROSS_DOC_COREF"):
        yield [end.get("m_id", "") for end in relation.iterchildren("source", "target")]
