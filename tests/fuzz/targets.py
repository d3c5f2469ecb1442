"""Each parser with its valid files. A target also uses what it has read, as far as bad values could break that."""

import gzip
import json
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import NamedTuple

import sluice
from pipeline.corpus.findings import refuse
from pipeline.corpus.markup import passages, quotes
from pipeline.corpus.notation import read_notation
from pipeline.corpus.records import as_record
from pipeline.corpus.sources import read_source, scan_articles
from pipeline.corpus.tables import document_table, mention_table
from pipeline.entities.formats import notation as entity_notation
from pipeline.entities.formats.reading import read_entities
from pipeline.entities.kb import index
from pipeline.entities.kb.building import build_kb
from pipeline.entities.kb.rows import Rows
from pipeline.entities.kb.wikitext import read_article
from pipeline.entities.tables import named_table
from pipeline.errors import FileError
from pipeline.events.manifest import holds_only_a_model, read_manifest
from pipeline.lexicons import paths, texts, word_vectors
from pipeline.ontologies.reading import read_types
from pipeline.regression.baseline import read_baseline
from pipeline.regression.history import read_history, slower_stages
from pipeline.regression.judging import judge
from pipeline.regression.suite import Limits
from pipeline.regression.trend import format_trend
from pipeline.regression.verdict import Verdict
from pipeline.roles.frame_files import read_frame_files
from pipeline.roles.propbank import read_propbank
from pipeline.runtime.parquet import read_table
from pipeline.sheets.reading import ingest_corrections
from pipeline.slots.claims_ingest import ingest_notation, ingest_runs
from pipeline.translation.given import segments_of
from sluice.cache import parse_size

from . import seeds


class Target(NamedTuple):
    read: Callable  # takes the folder of the files
    files: dict  # of which one at a time is damaged
    beside: dict = {}  # noqa: RUF012

    @property
    def contents(self):
        return {name: as_bytes(content) for name, content in self.files.items()}

    def run(self, changed):
        """Read the files, some with another content. One called *.gz is compressed, unless it already is."""
        with TemporaryDirectory() as folder:
            for name, content in (self.beside | self.files | changed).items():
                (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
                is_plain = name.endswith(".gz") and isinstance(self.files[name], str)
                path.write_bytes(packed(content) if is_plain else as_bytes(content))
            return self.read(Path(folder))


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def packed(content):
    return gzip.compress(as_bytes(content), mtime=0)


def usable(documents):
    for document in documents:
        spans = [*document.unannotated, *(span for mention in document.mentions for span in mention.spans)]
        named = [mention for entity in document.entities for mention in entity.mentions]
        spans += [each.span for each in (*named, *document.fillers)] + [each.head for each in named if each.head]
        assert all(0 <= begin < end <= len(document.text) for begin, end in spans)
        assert all(mention.type and mention.spans for mention in document.mentions)
        assert len({mention.id for mention in document.mentions}) == len(document.mentions)
        json.dumps(as_record(document), ensure_ascii=False, allow_nan=False).encode()
    document_table(documents)
    mention_table({document.id: document.mentions for document in documents})
    return documents


def corpus(folder):
    return usable(sluice.read(folder))


def submission(folder):
    tokens = next(folder.glob("*-tokens"), None)
    types = next(folder.glob("types.txt"), None)
    return sluice.check(folder / "gold.tbf", sources=folder / "source", tokens=tokens, types=types)


def scores(folder):
    gold, tokens = folder / "gold.tbf", next(folder.glob("*-tokens"), None)
    return [sluice.score(gold, gold, tokens=tokens, edition=year) for year in (2017, 2015)[: 1 + bool(tokens)]]


def prose(folder):
    document = read_source(folder / "d.txt")
    spans = [(begin, begin + len(passage)) for begin, passage in passages(document)]
    assert spans == sorted(spans)
    assert all(0 <= begin < end <= len(document.text) for begin, end in (*spans, *quotes(document.text)))
    return spans


def articles(folder):
    found = list(scan_articles(folder, encoding="utf-8", language="en"))
    refuse([each for each in found if isinstance(each, FileError) and str(each).encode()])
    return usable([article.document for article in found])


def sheet(folder):
    (out := folder / "out").mkdir()
    ingest_corrections(out, sheet=folder / "sheet.csv", source=folder / "source", encoding="utf-8", types=None)
    return read_table(out / "mentions").to_pylist()


def usable_entities(documents, mentions):
    lengths = {document.id: len(document.text) for document in usable(documents)}
    assert all(0 <= mention.begin < mention.end <= lengths[mention.doc_id] for mention in mentions)
    named_table(mentions)
    return documents, mentions


def entities(folder):
    return usable_entities(*read_entities(folder))


def noted_entities(folder):
    document, mentions = entity_notation.read_notation(folder / "d.txt", "en")
    return usable_entities([document], mentions)


def entity_scores(folder):
    return sluice.entities.score(folder / "gold.tab", folder / "gold.tab", exclude=folder / "quote_regions.tsv")


def slot_scores(folder):
    files = {"queries": "queries.xml", "assessments": "assessments.tsv", "query_list": "list.txt"}
    return sluice.slots.score(folder / "run.tsv", **{option: folder / name for option, name in files.items()})


def claims(folder):
    (out := folder / "out").mkdir()
    runs = {"run": folder / "run.tsv"}
    ingest_runs(out, queries=folder / "queries.xml", runs=runs, source=folder / "source", encoding="utf-8")


def noted_slots(folder):
    (out := folder / "out").mkdir()
    ingest_notation(out, notation=folder / "notation")


def cold_start(read, *names):
    return Target(read, {name: seeds.COLD_START[name] for name in names}, seeds.COLD_START)


def knowledge_base(folder):
    return build_kb(sorted(folder.iterdir()), folder / "kb", vectors=False)


def wikitext(folder):
    read_article(rows := Rows(), "en", (folder / "page").read_text("utf-8", "replace"), texts=True)
    return rows


def translation(folder):
    return list(segments_of(read_source(folder / "d.txt"), folder / "english.txt", "utf-8"))


def lexicon(convert):
    return lambda folder: convert(folder, source=next(folder.iterdir()))


def titled_texts(folder):
    return list(texts.titled_texts(folder)), list(texts.lines_in(folder))


def model(folder):
    return holds_only_a_model(folder), read_manifest(folder)


def kb_manifest(folder):
    manifest = index.read_manifest(folder)
    assert manifest["digest"] is not None and manifest.get("links", "title") in index.LINK_FORMS


def baseline(folder):
    verdict, now = Verdict("s"), read_baseline(folder / "today.json")["s"]
    run = SimpleNamespace(stage=None, gold_name="all", texts=lambda _: {"d": seeds.TEXT})
    suite = SimpleNamespace(runs={"r": run}, limits=Limits(), name_of=lambda _: "link")
    for then in read_baseline(folder / "baseline.json").values():
        judge(verdict, suite, now, then, None)
    return verdict


def history(folder):
    rows = read_history(folder / "history.jsonl")
    list(slower_stages(Verdict("s", times={"link": 9.0}), rows, 2.0))
    return format_trend(rows).encode()


BINARY_VECTORS = b"2 2\nraid \0\0\x80?\0\0\0@\nsiege \0\0\0@\0\0\x80?\n"
TARGETS = {
    "tbf corpus": Target(corpus, seeds.TBF | seeds.SOURCE),
    "tbf scores": Target(scores, seeds.TBF),
    "submission": Target(submission, seeds.TBF, seeds.SOURCE),
    "token tbf corpus": Target(corpus, seeds.TOKEN_TBF, seeds.SOURCE),
    "token tbf scores": Target(scores, seeds.TOKEN_TBF),
    "token submission": Target(submission, seeds.TOKEN_TBF, seeds.SOURCE),
    "type list": Target(submission, {"types.txt": "Life_Die\nconflict.attack,\n"}, seeds.TBF | seeds.SOURCE),
    "rich ere": Target(corpus, seeds.converted("c", "rich-ere")),
    "ace": Target(corpus, seeds.ACE),
    "brat": Target(corpus, seeds.converted("c", "brat")),
    "casie": Target(corpus, seeds.CASIE),
    "ecb+": Target(corpus, seeds.ECBPLUS),
    "json lines corpus": Target(corpus, seeds.converted("c.jsonl")),
    "parquet corpus": Target(corpus, seeds.converted("c.parquet")),
    "markup": Target(prose, {"d.txt": seeds.FORUM}),
    "wrapped lines": Target(prose, {"d.txt": seeds.WRAPPED}),
    "event notation": Target(
        lambda folder: usable([read_notation(folder / "d.txt")]), {"d.txt": "They {hit|attack#r1+die/other} 2.\n"}
    ),
    "json lines input": Target(articles, {"a.jsonl": '{"id": 1, "text": "A.", "tags": [2]}\n{"id": "b", "text": ""}'}),
    "csv input": Target(articles, {"a.csv": seeds.ARTICLES}),
    "compressed input": Target(articles, {name: packed(text) for name, text in seeds.PACKED_INPUT.items()}),
    "corrected sheet": Target(sheet, {"sheet.csv": seeds.SHEET}, seeds.SOURCE),
    "ontology": Target(lambda folder: read_types(folder / "o.toml"), {"o.toml": seeds.ONTOLOGY}),
    "translation": Target(translation, {"d.txt": seeds.FORUM, "english.txt": "\nWe left. Who fled?\n<b>2</b>"}),
    "edl corpus": Target(entities, seeds.EDL | seeds.SOURCE),
    "edl scores": Target(entity_scores, seeds.EDL),
    "conll": Target(entities, {"a.conll": seeds.CONLL}),
    "entity notation": Target(noted_entities, {"d.txt": "{Lima|GPE=Lima} has 1 {mayor|per#ana}.\n"}),
    "slot queries": cold_start(slot_scores, "queries.xml", "list.txt"),
    "slot run": cold_start(slot_scores, "run.tsv"),
    "slot assessments": cold_start(slot_scores, "assessments.tsv"),
    "slot claims": cold_start(claims, "queries.xml", "run.tsv", "source/ENG_D1.txt"),
    "slot notation": Target(noted_slots, {"notation/a.txt": seeds.SLOT_NOTATION}),
    "kb tables": Target(knowledge_base, seeds.KB_TABLES),
    "kb manifest": Target(kb_manifest, seeds.KB_MANIFEST),
    "wikipedia": Target(knowledge_base, {"dump.xml": seeds.WIKIPEDIA}),
    "wikidata": Target(knowledge_base, {"dump.json.gz": seeds.WIKIDATA}),
    "wikitext": Target(wikitext, {"page": seeds.WIKITEXT}),
    "brown paths": Target(lexicon(paths.convert), {"paths": seeds.tabbed("010|raid|7", "1|siege")}),
    "compressed lines": Target(lexicon(paths.convert), {"paths.gz": packed("010\traid\t7\n")}),
    "word2vec": Target(lexicon(word_vectors.convert), {"v.txt": "2 2\nraid 0.5 -1e-2\nsiege 1 2\n"}),
    "binary word2vec": Target(lexicon(word_vectors.convert), {"v.bin": BINARY_VECTORS}),
    "glove": Target(lexicon(word_vectors.convert), {"v.txt": "raid 0.5 -1e-2\nsiege 1 2\n"}),
    "lexicon texts": Target(titled_texts, {"a.jsonl": '{"title": "A", "text": "B 1."}', "b.xml": seeds.WIKIPEDIA}),
    "propbank": Target(lambda folder: read_propbank(folder / "p.gz"), {"p.gz": seeds.PROPBANK}),
    "frame files": Target(lambda folder: read_frame_files(folder / "f"), {"f": seeds.in_tar("a.xml", seeds.FRAMES)}),
    "model manifest": Target(model, seeds.MODEL),
    "baseline": Target(baseline, {"baseline.json": seeds.BASELINE}, {"today.json": seeds.BASELINE}),
    "history": Target(history, {"history.jsonl": seeds.HISTORY}),
    "cache size": Target(lambda folder: parse_size((folder / "s").read_text("utf-8", "replace")), {"s": "1.5 GB"}),
}
