"""CASIE as Satyapanich, Ferraro and Finin publish it: a JSON file for each article, whose offsets index `content`."""

from collections import Counter
from pathlib import Path

from pipeline.corpus.document import Argument, Document, Filler, Mention, Span
from pipeline.corpus.findings import report_repair
from pipeline.corpus.ontology import canonical_realis, canonical_type
from pipeline.corpus.pieces import place_argument
from pipeline.corpus.safe_json import Record, located, objects, optional, parse_object, required
from pipeline.corpus.triggers import Trigger, fit_triggers
from pipeline.errors import SluiceError
from pipeline.runtime.files import read_bytes, read_text


def is_casie(path: Path) -> bool:
    """Whether this is a JSON file with CASIE's events. It is not parsed, so a damaged one is still recognised."""
    return path.suffix.lower() == ".json" and b'"cyberevent"' in read_bytes(path)


def read_casie(path: Path) -> Document:
    """The article with its events. CASIE has no entity coreference, so every argument is a filler."""
    with located(path):
        return _document(path, parse_object(read_text(path), path))


def _document(path: Path, article: Record) -> Document:
    text = required(article, "content", str)
    hoppers = objects(required(article, "cyberevent", dict), "hopper")
    events = [(f"h{number}", event) for number, hopper in enumerate(hoppers, 1) for event in objects(hopper, "events")]
    triggers = [_nugget(path, event, text) for _, event in events]
    arguments = [(_span(argument), argument) for _, event in events for argument in objects(event, "argument")]
    locate = fit_triggers(triggers, text, path=path, source_path=path, witnesses=[span for span, _ in arguments])

    mentions = tuple(
        _mention(path, event, hopper, locate(trigger.begin, trigger.end), text)
        for (hopper, event), trigger in zip(events, triggers, strict=True)
    )
    for name, count in Counter(mention.id for mention in mentions).items():
        if count > 1:
            raise SluiceError(f'{count} events have the index "{name}". Give each its own.')
    fillers = {_filler(argument, place_argument(span, text, locate, path), text): None for span, argument in arguments}
    return Document(path.stem, text, mentions=mentions, fillers=tuple(fillers))


def _span(record: Record) -> Trigger:
    begin, end = required(record, "startOffset", int), required(record, "endOffset", int)
    return Trigger(required(record, "text", str), begin, end, None)


def _nugget(path: Path, event: Record, text: str) -> Trigger:
    nugget = _span(required(event, "nugget", dict))
    if nugget.end == len(text) + 1 and nugget.text == f"{text[nugget.begin :]}.":
        report_repair(path, f'dropped the full stop of "{nugget.text}", which the content ends without.')
        return nugget._replace(text=nugget.text[:-1], end=len(text))
    return nugget


def _mention(path: Path, event: Record, hopper: str, span: Span, text: str) -> Mention:
    name, realis = required(event, "index", str), optional(event, "realis", str)
    if realis == "General":
        report_repair(path, f'read the realis "General" of {name} as Generic.')
        realis = "Generic"
    kind = canonical_type(f"{required(event, 'type', str)}_{required(event, 'subtype', str)}")
    arguments = tuple(
        Argument(required(required(argument, "role", dict), "type", str), required(argument, "index", str))
        for argument in objects(event, "argument")
    )
    return Mention(name, (span,), text[slice(*span)], kind, canonical_realis(realis), hopper, arguments=arguments)


def _filler(argument: Record, span: Span, text: str) -> Filler:
    return Filler(required(argument, "index", str), span, text[slice(*span)], required(argument, "type", str))
