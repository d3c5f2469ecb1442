"""The inputs, of any size. Each starts with a `dev` split, goes on with other text, and ends with rewritten copies."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import sha256
from itertools import chain, islice
from pathlib import Path
from random import Random
from statistics import fmean

from benchmarks.speed.enlarging import original_id, recut, with_copies, with_mistakes
from benchmarks.speed.prepared import sized
from benchmarks.speed.workbench import Workbench
from pipeline.corpus.document import Document
from pipeline.corpus.reading import read_corpus
from pipeline.corpus.tbf import format_tbf
from pipeline.corpus.writing import write_documents
from pipeline.entities.formats.tab import format_tab, read_tab
from pipeline.entities.mention import by_document
from pipeline.lexicons.streams import opened, plain_name
from pipeline.runtime.files import read_text, write_text

CASIE, GUM, KNOWLEDGENET = "events/casie", "entities/gum-en", "slots/knowledgenet"
OTHER_TEXT = ("events/m2e2", GUM, "events/ecbplus", "events/meantime-en", KNOWLEDGENET)
PARTS = ("dev", "train")


def sources_in(corpus: Path) -> list[Document]:
    return [Document(file.stem, read_text(file)) for file in sorted(corpus.glob("source/*"))]


def write_sources(documents: Iterable[Document], corpus: Path) -> None:
    for document in documents:
        write_text(corpus / "source" / f"{document.id}.txt", document.text)


def as_json_lines(documents: Iterable[Document]) -> str:
    return "".join(json.dumps({"id": each.id, "text": each.text}) + "\n" for each in documents)


def articles(bench: Workbench) -> Iterator[Document]:
    """CASIE's `dev` with its nuggets, then other corpora in texts as long, so that work grows with the count."""
    gold = read_corpus(bench.corpora / CASIE / "dev")
    others = (each.text for name in OTHER_TEXT for part in PARTS for each in sources_in(bench.corpora / name / part))
    texts = recut(others, round(fmean(len(document.text) for document in gold)))
    return with_copies([*gold, *(Document(f"other-{number}", text) for number, text in enumerate(texts))])


@sized(150)
def texts(bench: Workbench, out: Path, count: int) -> None:
    write_text(out / "texts.jsonl", as_json_lines(islice(articles(bench), count)))


@sized(150)
def text_files(bench: Workbench, out: Path, count: int) -> None:
    write_sources(islice(articles(bench), count), out)


@sized(150)
def events(bench: Workbench, out: Path, count: int) -> None:
    """A corpus in Rich ERE, its gold in TBF, and two systems' answers."""
    originals = [document for part in PARTS for document in read_corpus(bench.corpora / CASIE / part)]
    write_documents(documents := list(islice(with_copies(originals), count)), out / "corpus", to="rich-ere")
    gold, random = {document.id: document.mentions for document in documents}, Random(0)
    write_text(out / "gold.tbf", format_tbf(gold, run="gold"))
    for name in "ab":
        answers = {doc_id: with_mistakes(mentions, random) for doc_id, mentions in gold.items()}
        write_text(out / f"{name}.tbf", format_tbf(answers, run=name))


@sized(70)  # as much text as 150 of CASIE's
def entities(bench: Workbench, out: Path, count: int) -> None:
    """A corpus, and a system's answers. A copy has NIL entities of its own."""
    parts = [bench.corpora / GUM / part for part in PARTS]
    names = by_document(name for part in parts for name in read_tab(part / "gold.tab"))
    spared = {doc_id: [(name.begin, name.end) for name in own] for doc_id, own in names.items()}
    documents = list(islice(with_copies([each for part in parts for each in sources_in(part)], spared), count))
    gold = [
        name._replace(doc_id=document.id, link=f"{name.link}{number:06}" if name.in_nil_cluster else name.link)
        for number, document in enumerate(documents)
        for name in names.get(original_id(document), [])
    ]
    random = Random(0)
    wrong = zip(gold, random.choices(gold, k=len(gold)), strict=True)
    answers = [a._replace(type=b.type, link=b.link) if random.random() < 0.2 else a for a, b in wrong]
    write_sources(documents, out / "corpus")
    write_text(out / "corpus" / "gold.tab", format_tab(gold))
    write_text(out / "system.tab", format_tab(answers))


@sized(560)  # they are passages: these are all of `dev`, with 3,511 responses
def slots(bench: Workbench, out: Path, count: int) -> None:
    """A corpus with its runs. Each of KnowledgeNet's queries and responses cites one document."""
    corpus, cited = bench.corpora / KNOWLEDGENET / "dev", re.compile(r"(?<=\t|>)ENG_KN_\d+")
    files = [corpus / "assessments.tsv", *sorted(corpus.glob("runs/*"))]
    records = {str(file.relative_to(corpus)): read_text(file).splitlines(keepends=True) for file in files}
    records["queries.xml"] = re.findall(r"<query .*?</query>\n", read_text(corpus / "queries.xml"), re.DOTALL)
    spared = defaultdict(list)
    for line in records["assessments.tsv"]:
        doc_id, first, last = re.split("[:-]", line.split("\t")[4])
        spared[doc_id].append((int(first), int(last) + 1))
    for doc_id, first, last in re.findall(
        r"docid>(.+)<.+\s+<beg>(\d+)<.+\s+<end>(\d+)", "".join(records["queries.xml"])
    ):
        spared[doc_id].append((int(first), int(last) + 1))
    write_sources(documents := list(islice(with_copies(sources_in(corpus), spared), count)), out)
    for name, own in records.items():
        by_source = defaultdict(list)
        for record in own:
            by_source[cited.findall(record)[0]].append(record)
        text = "".join(_citing(each, "".join(by_source[original_id(each)])) for each in documents)
        write_text(out / name, f"<query_set>\n{text}</query_set>\n" if name == "queries.xml" else text)


def _citing(document: Document, records: str) -> str:
    """The records of a document's original, with query and assessment ids of its own."""

    def renamed(found: re.Match[str]) -> str:
        return sha256(f"{document.id} {found[0]}".encode()).hexdigest()[:10]

    ids = r"(?m)(?<=CSSF16_ENG_)[0-9a-f]{10}|(?<=^A)\d+"
    return re.sub(ids, renamed, records.replace(original_id(document), document.id))


@sized(2, "dumps")
def dumps(bench: Workbench, out: Path, count: int) -> None:
    """The samples of Wikipedia and Wikidata, 17 MB together, so many times over. A copy has its own titles and ids."""
    samples = bench.corpora / "kb" / "dump-samples"
    for dump in chain(samples.glob("enwiki-*"), samples.glob("wikidata-*")):
        with opened(dump) as file:
            content = file.read()
        is_xml = b"<mediawiki" in content[:1000]
        first, last = content.index(b"<page>" if is_xml else b"{"), content.rindex(b"</mediawiki>" if is_xml else b"]")
        names = rb"(?<=<title>)" if is_xml else rb'(?<="title": ")|(?<="item", "id": "Q)'
        pieces = re.split(names, content[first:last])
        with (out / plain_name(dump)).open("wb") as file:
            file.write(content[:first])
            file.writelines((b"%d" % copy).join(pieces) for copy in range(1, count + 1))
            file.write(content[last:])
