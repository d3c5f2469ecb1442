"""From a response to its claim, as section 3.1 of the Illinois paper has it."""

from collections.abc import Collection
from itertools import product

from pipeline.corpus.document import Span
from pipeline.runtime.digests import digest
from pipeline.slots.claims import Claim, Reason
from pipeline.slots.formats.queries import Argument
from pipeline.slots.formats.runs import Response
from pipeline.slots.formats.spans import canonical
from pipeline.slots.inventory import SLOTS
from pipeline.slots.passages import CleanText

WINDOW = 2  # sentences on either side of the provenance
MAX_MATCHES = 50  # of an argument, which bounds the pairs


def find_claim(response: Response, subject: Argument, source: CleanText) -> tuple[Claim, str] | Reason:
    """The claim of a response that cites one document, and its passage: from one argument's sentence to the other's."""
    source_id = response.provenance[0].doc_id
    cited = [source.span(span.begin, span.end) for span in canonical(response.provenance)]
    window = {number for span in cited for number in source.sentences(span, WINDOW)}

    def near(argument: Argument, *, normalised: bool = False) -> dict[Span, int]:
        own = [source.span(span.begin, span.end) for span in argument.spans if span.doc_id == source_id]
        return _ranked_matches(argument.text, own, cited, window, source, normalised=normalised)

    if not (subjects := near(subject)):
        return Reason.NO_SUBJECT
    if not (fillers := near(response.filler, normalised=SLOTS[response.slot].takes_date)):
        return Reason.NO_FILLER
    if not (pairs := [pair for pair in product(subjects, fillers) if not _overlap(*pair)]):
        return Reason.OVERLAP
    pair = min(pairs, key=lambda pair: (subjects[pair[0]] + fillers[pair[1]], max(pair)[0] - min(pair)[1]))
    reach = source.sentences((min(pair)[0], max(pair)[1]))
    passage, spans = source.excerpt((number for number in reach if number in window), *pair)
    (begin, end), (start, stop) = spans
    once = all(sum(map(source.is_whole, source.matches(a.text, exact=True))) == 1 for a in (subject, response.filler))
    name = digest([source_id, passage, response.slot, spans, subject.text, response.filler.text])
    places = begin, end, passage[begin:end], start, stop, passage[start:stop]
    return Claim(name, digest(passage), source_id, response.slot, *places, conservative=once), passage


def _ranked_matches(
    name: str, own: list[Span], cited: list[Span], window: Collection[int], source: CleanText, *, normalised: bool
) -> dict[Span, int]:
    """The matches in the window. Best is one at the argument's `own` offsets, then one in the provenance.

    A `normalised` filler, such as 1967-10-06, that is spelled nowhere is taken from its offsets.
    """

    def in_window(span: Span) -> bool:
        return all(number in window for number in source.sentences(span))

    def rank(span: Span) -> int:
        return 0 if any(_overlap(span, each) for each in own) else 1 if any(_overlap(span, e) for e in cited) else 3

    for exact in (True, False):
        matches = source.matches(name, exact=exact)
        if found := [span for span in matches if in_window(span) and (source.is_whole(span) or span in own)]:
            return {span: rank(span) for span in sorted(found, key=rank)[:MAX_MATCHES]}
    return {span: 0 for span in own if normalised and span[0] < span[1] and in_window(span)}


def _overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
