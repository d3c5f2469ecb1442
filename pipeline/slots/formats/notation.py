"""The notation of the sample, and its expansion into Cold Start files.

`= ID` opens a document, and each later line is a paragraph. `[Ana Ruiz|P]` marks a mention with its kind. After ` :: `
come the paragraph's facts, as `1 children 2; 2 city_of_birth 3`, where a number counts its mentions and `~` after
one makes the filler inexact. Any other pair that a slot of the sample could join is wrong. The same name is the same
entity. Three runs are made by rule, as a weak extractor would make them.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import permutations
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

from pipeline.corpus.folders import files_under
from pipeline.errors import FileError
from pipeline.runtime.files import read_text, write_text
from pipeline.slots.formats.layout import ASSESSMENTS, QUERIES, RUNS, SOURCE
from pipeline.slots.formats.spans import MAX_SPAN_CHARACTERS, Cited, hop_0_id, hop_1_id
from pipeline.slots.inventory import SLOTS, STRING

KINDS = {"P": "PER", "O": "ORG", "C": "GPE", "D": STRING}  # C is a city, and D a date
MAX_MENTIONS = 20  # of a paragraph
MAX_CANDIDATES = 50  # for a subject and a slot. The lines of hop 1 grow with their square

_MENTION = re.compile(r"\[([^\[\]|]+)\|([A-Z])\]")
_FACT = re.compile(r"([1-9]\d*) (\w+) ([1-9]\d*)(~?)")
_OPENING = re.compile(r"= +([\w.-]{1,60}) *")


class Mention(NamedTuple):
    text: str
    type: str
    span: Cited


class Candidate(NamedTuple):
    subject: Mention
    slot: str
    filler: Mention
    verdict: str
    follows: bool  # whether the filler comes after the subject
    nearest: bool  # whether no other filler of its type is nearer

    @property
    def cells(self) -> tuple[str, str, str]:
        """The provenance, the filler and its provenance."""
        first, last = sorted([self.subject.span, self.filler.span])
        whole = first._replace(end=last.end)
        provenance = f"{first},{last}" if whole.end - whole.begin > MAX_SPAN_CHARACTERS else str(whole)
        return provenance, self.filler.text, str(self.filler.span)


RULES: dict[str, Callable[[Candidate], bool]] = {
    "all": lambda candidate: True,
    "following": lambda candidate: candidate.follows,
    "nearest": lambda candidate: candidate.nearest,
}


def expand_notation(notation: Path, out: Path) -> None:
    texts: dict[str, str] = {}
    paragraphs = [paragraph for file in files_under(notation) for paragraph in _paragraphs(file, texts)]
    slots = sorted({slot for _, facts in paragraphs for _, slot, _ in facts})
    candidates: dict[tuple[str, str], list[Candidate]] = defaultdict(list)
    for mentions, facts in paragraphs:
        for candidate in _candidates(mentions, facts, slots):
            candidates[candidate.subject.text, candidate.slot].append(candidate)
    for (subject, slot), found in candidates.items():
        if found[MAX_CANDIDATES:]:
            raise FileError(
                notation, f'has over {MAX_CANDIDATES} candidates for {slot} of "{subject}". Vary the names.'
            )
    for doc_id, text in texts.items():
        write_text(out / SOURCE / f"{doc_id}.txt", text)
    _write_files(out, candidates, slots)


def _paragraphs(path: Path, texts: dict[str, str]) -> Iterator[tuple[list[Mention], dict[tuple[int, str, int], str]]]:
    """The mentions and facts of each paragraph, whose text is added to its document's."""
    doc_id = path.stem
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if line.startswith("= "):
            if not (opening := _OPENING.fullmatch(line)):
                raise FileError(path, "has no document id. Write up to 60 letters, digits, dots and dashes.", number)
            doc_id = f"ENG_{opening[1]}"
        elif line.strip() and not line.startswith("#"):
            marked, _, told = line.partition(" :: ")
            before, mentions = texts.get(doc_id, ""), []
            if marked.count("|") > MAX_MENTIONS:
                raise FileError(path, f"has over {MAX_MENTIONS} mentions. Split the paragraph.", number)
            try:
                for found in _MENTION.finditer(marked):
                    begin = len(before) + len(_MENTION.sub(r"\1", marked[: found.start()]))
                    mentions.append(Mention(found[1], KINDS[found[2]], Cited(doc_id, begin, begin + len(found[1]))))
                facts = dict(_fact(fact.strip(), mentions) for fact in told.split(";") if fact.strip())
            except (LookupError, ValueError) as error:
                raise FileError(path, f"has a mention or a fact that cannot be read: {error}.", number) from None
            texts[doc_id] = before + _MENTION.sub(r"\1", marked) + "\n\n"
            yield mentions, facts


def _fact(told: str, mentions: list[Mention]) -> tuple[tuple[int, str, int], str]:
    if not (fact := _FACT.fullmatch(told)):
        raise ValueError(told)
    subject, filler = int(fact[1]) - 1, int(fact[3]) - 1
    slot = SLOTS[f"{mentions[subject].type.lower()}:{fact[2]}"]
    if mentions[filler].type not in slot.fillers:
        raise ValueError(told)
    return (subject, slot.name, filler), "X" if fact[4] else "C"


def _candidates(
    mentions: list[Mention], facts: dict[tuple[int, str, int], str], slots: list[str]
) -> Iterator[Candidate]:
    """Each pair of a paragraph for each slot whose first type of filler it has. A fact holds for its inverse too."""
    for (one, subject), (other, filler) in permutations(enumerate(mentions), 2):
        rivals = [at for at, each in enumerate(mentions) if each.type == filler.type and at != one]
        nearest = other == min(rivals, key=lambda at: (abs(at - one), -at))
        for slot in map(SLOTS.__getitem__, slots):
            if (slot.subject, slot.fillers[0]) == (subject.type, filler.type) and subject.text != filler.text:
                inverse = any((other, name, one) in facts for name in slot.inverses)
                verdict = facts.get((one, slot.name, other), "C" if inverse else "W")
                yield Candidate(subject, slot.name, filler, verdict, other > one, nearest)


def _write_files(out: Path, candidates: dict[tuple[str, str], list[Candidate]], slots: list[str]) -> None:
    """An LDC query for each entity and slot, with its first mention in each of two documents as entry points."""
    queries, assessed = list[str](), list[str]()
    runs: dict[str, list[str]] = {name: [] for name in RULES}

    def answer(query_id: str, candidate: Candidate, group: str, *chain: Candidate) -> None:
        provenance, filler, place = candidate.cells
        judged = (
            ("W", "0", "W", "0", "0") if candidate.verdict == "W" else (candidate.verdict, "NAM", "C", group, "NAM")
        )
        if all(parent.verdict != "W" for parent in chain):  # as in TAC, nothing under a wrong parent is assessed
            assessed.append("\t".join([f"A{len(assessed)}", f"{query_id}:{candidate.slot}", *candidate.cells, *judged]))
        for name in (name for name, rule in RULES.items() if all(map(rule, (candidate, *chain)))):
            cells = query_id, candidate.slot, name, provenance, filler, candidate.filler.type, place, "1.0"
            runs[name].append("\t".join(cells))

    for number, ((_, slot), found) in enumerate(candidates.items(), 1):
        onward = [name for name in slots if SLOTS[name].subject == SLOTS[slot].fillers[0] and name != slot]
        asked = [slot, onward[number // 2 % len(onward)]] if onward and number % 2 else [slot]
        entries = list({each.subject.span.doc_id: each.subject for each in reversed(found)}.values())[:2]
        queries.append(_query(f"CS16_{number}", entries, asked))
        for query_id in (hop_0_id("CSSF16", entry.span, asked) for entry in entries):
            for parent in found:
                answer(query_id, parent, group := f"{query_id}:{_class_of(parent, found)}")
                children = candidates.get((parent.filler.text, asked[1]), []) if asked[1:] else []
                child_id = hop_1_id(query_id, parent.filler.text, (parent.filler.span,))
                for child in children:
                    answer(child_id, child, f"{group}:{_class_of(child, children)}", parent)
    write_text(out / QUERIES, f"<query_set>\n{''.join(queries)}</query_set>\n")
    for name, lines in {ASSESSMENTS: assessed, **{f"{RUNS}/{name}.tsv": run for name, run in runs.items()}}.items():
        write_text(out / name, "".join(f"{line}\n" for line in lines))


def _class_of(candidate: Candidate, among: list[Candidate]) -> int:
    return [each.filler.text for each in among].index(candidate.filler.text) + 1


def _query(ldc_id: str, entries: list[Mention], slots: list[str]) -> str:
    mentions = "".join(
        f"<mention><name>{escape(text)}</name><docid>{span.doc_id}</docid>"
        f"<beg>{span.begin}</beg><end>{span.end - 1}</end></mention>"
        for text, _, span in entries
    )
    asked = "".join(f"<slot{hop}>{slot}</slot{hop}>" for hop, slot in enumerate(slots))
    return f'<query id="{ldc_id}"><mentions>{mentions}</mentions><enttype>{entries[0].type}</enttype>{asked}</query>\n'
