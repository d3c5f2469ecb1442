"""FrameNet 1.7 as a corpus: its full texts and a sample of its examples, with their targets and frame elements."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
from lxml import etree

from features.columns import stable_hash
from pipeline.corpus.document import Document, Span
from pipeline.ingest import write_shards
from pipeline.runtime.parquet import write_table

TARGETS = "targets.parquet"
UNITS = "units.parquet"
TEST, TUNING, TRAINING, EXAMPLES = "test", "tuning", "training", "examples"
"""The parts of the corpus. A document's id is its part, a space and its name."""

SAMPLE, AMBIGUOUS_SAMPLE = 3, 8  # examples of a lexical unit, and of one whose word has other frames too
MAX_WORDS = 25  # of an example. Short ones teach as much, and parse sooner
_NS = "{http://framenet.icsi.berkeley.edu}"
_PARSER = etree.XMLParser(resolve_entities=False, no_network=True, remove_blank_text=True)


class Target(NamedTuple):
    frame: str
    span: Span
    elements: list[tuple[str, Span]]


class Sentence(NamedTuple):
    text: str
    targets: list[Target]

    @property
    def letters(self) -> str:
        return re.sub(r"\W", "", self.text.lower())


def ingest(out: Path, *, framenet: Path) -> None:
    """No sentence of a held-out text is in another part, and no example is a sentence of any full text."""
    folder = framenet / "framenet_v17"
    units = list(_units(folder))
    texts = {
        f"{part_of(path.stem)} {path.stem}": read_full_text(path) for path in sorted(folder.glob("fulltext/*.xml"))
    }
    seen: set[str] = set()
    for part in (TEST, TUNING, TRAINING):
        names = [name for name in texts if name.startswith(part)]
        texts |= {name: [each for each in texts[name] if each.letters not in seen] for name in names}
        seen |= {each.letters for name in names for each in texts[name]}
    senses = Counter(unit["name"] for unit in units)
    for unit in units:
        found = [each for each in _examples(folder / "lu" / f"lu{unit['id']}.xml") if each.letters not in seen]
        unit["examples"] = len(found)
        short = sorted((each for each in found if len(each.text.split()) <= MAX_WORDS), key=_shuffled)
        sample = short[: AMBIGUOUS_SAMPLE if senses[unit["name"]] > 1 else SAMPLE]
        texts.setdefault(f"{EXAMPLES} {unit['frame']}", []).extend(sample)
    _write(out, {name: [each for each in sentences if each.targets] for name, sentences in texts.items()})
    write_table(out / UNITS, pa.Table.from_pylist(units))


def part_of(name: str) -> str:
    """A fifth of the full texts are for the test, and a tenth for tuning."""
    return {0: TEST, 1: TEST, 2: TUNING}.get(stable_hash(name) % 10, TRAINING)


def _shuffled(sentence: Sentence) -> int:
    return stable_hash(sentence.text)


def _write(out: Path, texts: dict[str, list[Sentence]]) -> None:
    documents, rows = [], []
    for doc_id, sentences in texts.items():
        offset = 0
        for text, targets in sentences:
            for frame, (begin, end), elements in targets:
                roles = [{"role": role, "begin": offset + a, "end": offset + b} for role, (a, b) in elements]
                span = {"begin": offset + begin, "end": offset + end}
                rows.append({"doc_id": doc_id, "frame": frame, **span, "elements": roles})
            offset += len(text) + 2
        documents.append(Document(doc_id, "\n\n".join(each.text for each in sentences)))
    write_shards(out, [document for document in documents if document.text])
    write_table(out / TARGETS, pa.Table.from_pylist(rows))


def _units(folder: Path) -> Iterator[dict[str, Any]]:
    for path in sorted(folder.glob("frame/*.xml")):
        frame = etree.parse(path, _PARSER).getroot()
        for unit in frame.iter(f"{_NS}lexUnit"):
            if unit.get("status") != "Problem":
                words = [lexeme.attrib["name"].lower() for lexeme in unit.iter(f"{_NS}lexeme")]
                yield {"id": unit.get("ID"), "name": unit.get("name"), "frame": frame.get("name"), "words": words}


def read_full_text(path: Path) -> list[Sentence]:
    return [_sentence(element) for element in etree.parse(path, _PARSER).iter(f"{_NS}sentence")]


def _examples(path: Path) -> list[Sentence]:
    if not path.exists():
        return []
    unit = etree.parse(path, _PARSER).getroot()
    found = (_sentence(each, unit.get("frame")) for each in unit.iter(f"{_NS}sentence") if not each.get("docID"))
    return [sentence for sentence in found if sentence.targets]


def _sentence(element: Any, frame: str | None = None) -> Sentence:
    targets = []
    for annotation in element.iterchildren(f"{_NS}annotationSet"):
        if annotation.get("status") != "UNANN" and (words := _labels(annotation, "Target")):
            span = min(begin for _, (begin, _) in words), max(end for _, (_, end) in words)
            targets.append(Target(annotation.get("frameName", frame), span, _labels(annotation, "FE")))
    return Sentence(element.findtext(f"{_NS}text"), targets)


def _labels(annotation: Any, layer: str) -> list[tuple[str, Span]]:
    """Those of the first rank that have words. An element that is only understood has none."""
    layers = (each for each in annotation if each.get("name") == layer and each.get("rank", "1") == "1")
    labels = (label for each in layers for label in each if label.get("start"))
    return [(label.get("name"), (int(label.get("start")), int(label.get("end")) + 1)) for label in labels]
