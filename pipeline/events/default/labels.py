"""Model-labelled text as a corpus stage: stand-off labels on public sentences."""

import zlib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from pipeline.annotation.resources import FRAMENET
from pipeline.corpus.document import Document, Mention
from pipeline.corpus.folders import files_under
from pipeline.corpus.notation import tagged_mention
from pipeline.corpus.provenance import write_provenance
from pipeline.errors import FileError, SluiceError
from pipeline.frames.framenet import read_full_text
from pipeline.ingest import write_shards
from pipeline.roles.propbank import read_propbank
from pipeline.runtime.files import read_text
from pipeline.runtime.stage import Files, Stage

LABELLED = Path(__file__).with_name("labelled")
SENTENCES = LABELLED / "sentences.tsv"
PLACES = {
    "ecbplus": "events/ecbplus/train/source",
    "meantime-en": "events/meantime-en/train/source",
    "gum-en": "entities/gum-en/train/source",
    "propbank-ewt": "roles/propbank-ewt/train/propositions.conll.gz",
}
"""Where each corpus but FrameNet lies in the user's folder of corpora."""


class Label(NamedTuple):
    corpus: str
    document: str
    begin: int
    end: int
    checksum: str
    chosen: str  # "random", or "trigger" for a word that may be one
    nuggets: list[str]


def labelled_sentences(corpora: Path, labels: Path = SENTENCES) -> Stage:
    """Each sentence is a document, whose id is `chosen.corpus.document.begin`."""
    needed = {label.corpus for label in read_labels(labels)}
    texts = {name: _files(corpora / place) for name, place in PLACES.items() if name in needed}
    fetched = {"framenet": FRAMENET} if "framenet" in needed else {}
    function = "pipeline.events.default.labels:ingest_labels"
    return Stage("ingest", "labelled sentences", function, {"labels": _files(labels), "texts": {**texts, **fetched}})


def ingest_labels(out: Path, *, labels: Path, texts: Mapping[str, Path]) -> None:
    write_shards(out, read_sentences(labels, texts))
    write_provenance(out, layout="model-labelled public sentences")


def read_labels(path: Path) -> Iterator[Label]:
    for number, line in enumerate(read_text(path).splitlines()[1:], 2):
        try:
            corpus, document, begin, end, digits, chosen, nuggets = line.split("\t")
            yield Label(corpus, document, int(begin), int(end), digits, chosen, nuggets.split())
        except ValueError:
            raise FileError(path, f"needs the columns {', '.join(Label._fields)}.", number) from None


def read_sentences(path: Path, texts: Mapping[str, Path]) -> Iterator[Document]:
    labels = list(read_labels(path))
    sources = {
        name: _texts(name, place, {x.document for x in labels if x.corpus == name}) for name, place in texts.items()
    }
    for number, label in enumerate(labels, 2):
        text = sources.get(label.corpus, {}).get(label.document, "")[label.begin : label.end]
        if checksum(text) != label.checksum:
            problem = f'"{label.document}" of {label.corpus} is missing, or is not the text that was labelled.'
            raise FileError(path, f"{problem} Use an unchanged copy of that corpus.", number)
        name = f"{label.chosen}.{label.corpus}.{label.document}.{label.begin}"
        yield Document(name, text, mentions=_mentions(text, label.nuggets))


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode()):08x}"


def _files(path: Path) -> Files:
    if not path.exists():
        raise SluiceError(f"{path} does not exist. {LABELLED / 'README.md'} says which corpora the labels need.")
    return Files(path, files_under(path) if path.is_dir() else [path])


def _texts(corpus: str, place: Path, names: set[str]) -> dict[str, str]:
    if corpus == "propbank-ewt":
        return {document.id: document.text for document in read_propbank(place)[0]}
    if corpus == "framenet":
        paths = (path for path in place.glob("framenet_v17/fulltext/*.xml") if path.stem in names)
        return {path.stem: "\n".join(sentence.text for sentence in read_full_text(path)) for path in paths}
    return {path.stem: read_text(path) for path in place.glob("*.txt") if path.stem in names}


def _mentions(text: str, nuggets: list[str]) -> tuple[Mention, ...]:
    mentions: list[Mention] = []
    for nugget in nuggets:
        begin, end, tags = nugget.split(":")
        span = int(begin), int(end)
        for tag in tags.split("+"):
            mentions.append(tagged_mention(f"em-{len(mentions) + 1}", span, text[slice(*span)], tag))
    return tuple(mentions)
