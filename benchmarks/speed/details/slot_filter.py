"""`sluice slots filter` on a run of the paper's size, each response with a passage of its own."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from xml.sax.saxutils import escape

from benchmarks.commands import program, run, stages_built
from benchmarks.speed.inputs import KNOWLEDGENET
from benchmarks.speed.output import Table
from benchmarks.speed.workbench import Workbench
from pipeline.runtime.cache import Cache
from pipeline.runtime.parquet import read_table
from pipeline.slots.claims import DOCUMENTS, Claim, read_claims
from pipeline.slots.corpora import slot_corpus
from pipeline.slots.formats.spans import Cited
from pipeline.slots.inventory import SLOTS

RESPONSES, SOURCES = 58_759, 100_000  # the paper's
PARAGRAPHS = 12  # of a document, one of which is cited
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]


def examples(corpus: Path, cache: Cache) -> list[tuple[str, Claim]]:
    """Each passage of a corpus, with one of its claims."""
    cache.build_all(stage := slot_corpus(corpus, label="examples"))
    table = read_table(cache.path(stage) / DOCUMENTS)
    claims = {claim.doc_id: claim for claim in read_claims(cache.path(stage))}
    return [(row["text"], claims[row["doc_id"]]) for row in table.to_pylist()]


def invented_name(number: int) -> str:
    first, second, third = (SYLLABLES[number // len(SYLLABLES) ** place % len(SYLLABLES)] for place in range(3))
    return f"{first}n {second}{third}s".title()


def write_input(folder: Path, found: Sequence[tuple[str, Claim]], responses: int, sources: int) -> None:
    """Newswire made of the passages. The cited one is made distinct by a new name for its subject."""
    random, queries, lines = Random(0), [], []
    paragraphs = [f"<P>\n{escape(text)}\n</P>\n" for text, _ in found]
    (folder / "source").mkdir()
    for number in range(sources):
        doc_id, name = f"ENG_NW_{number:06}", invented_name(number)
        text, claim = random.choice(found)
        others = random.choices(paragraphs, k=PARAGRAPHS - 1)
        source, done, spans = f'<DOC id="{doc_id}">\n<TEXT>\n{"".join(others[:5])}<P>\n', 0, {}
        arguments = (claim.subject_begin, claim.subject_end, name), (claim.filler_begin, claim.filler_end, claim.filler)
        for begin, done_next, words in sorted(arguments):
            source += escape(text[done:begin])
            spans[words] = Cited(doc_id, len(source), len(source) + len(escape(words)))
            source, done = source + escape(words), done_next
        source += f"{escape(text[done:])}\n</P>\n{''.join(others[5:])}</TEXT>\n</DOC>\n"
        (folder / "source" / f"{doc_id}.xml").write_text(source, encoding="utf-8")
        if number < responses:
            query_id, slot, entry, place = (
                f"CSSF16_ENG_{number:010x}",
                SLOTS[claim.slot],
                spans[name],
                spans[claim.filler],
            )
            fields = {"name": name, "docid": doc_id, "beg": entry.begin, "end": entry.end - 1}
            fields |= {"enttype": slot.subject, "slot0": slot.name}
            queries.append(f'<query id="{query_id}">{"".join(f"<{k}>{v}</{k}>" for k, v in fields.items())}</query>\n')
            filler = " ".join(claim.filler.split())
            lines.append(
                f"{query_id}\t{slot.name}\tlarge\t{entry},{place}\t{filler}\t{slot.fillers[0]}\t{place}\t1.0\n"
            )
    (folder / "queries.xml").write_text(f"<query_set>\n{''.join(queries)}</query_set>\n", encoding="utf-8")
    (folder / "run.tsv").write_text("".join(lines), encoding="utf-8")


def slot_filter(bench: Workbench) -> Iterator[Table]:
    slots, corpus, folder = [program("sluice"), "slots"], bench.corpora / KNOWLEDGENET / "train", bench.new_folder()
    run([*slots, "train", corpus, "--system=relaxed", "--model=model"], folder=folder)
    responses = bench.options.responses
    write_input(folder, examples(corpus, bench.cache), responses, responses * SOURCES // RESPONSES)
    options = "--model=model", "--queries=queries.xml", "--source=source", "--out=kept.tsv", "--cache=cache"
    finished = run([*slots, "filter", "run.tsv", *options], folder=folder)
    (ingested,) = (folder / "cache" / "ingest").iterdir()
    passages = read_table(ingested / DOCUMENTS)["text"].to_pylist()
    stages = [[f"{stage.kind} {stage.label}", stage.seconds] for stage in stages_built(finished)]
    yield Table(f"Filtering {responses:,} responses with relaxed", ["Stage", "Seconds"], stages)
    row = [len(passages), sum(len(text.split()) for text in passages), finished.seconds, finished.cpu]
    yield Table("In all", ["Passages", "Words", "Seconds", "CPU seconds", "Peak MB"], [[*row, finished.megabytes]])
