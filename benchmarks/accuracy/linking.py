"""How many gold names get the right link, NIL included.

    python -m benchmarks.accuracy.linking KB CORPUS [--train CORPUS | --folds N] [--language LANG] [--labels FILE]

`--labels` has `DOC:START-END`, a tab and an English title or NIL on each line, and only those names are scored.
A title that the knowledge base lacks counts as NIL. Words are split by a pattern, so that no parser need run.
"""

import argparse
import re
import time
from pathlib import Path

import pyarrow as pa

from features import Tokens
from pipeline.entities.formats.tab import read_tab
from pipeline.entities.kb.index import KnowledgeBase
from pipeline.entities.kb.spelling import key_of
from pipeline.entities.linking.linker import METHODS, Linker
from pipeline.entities.mention import NAME, NIL
from pipeline.runtime.files import read_text


def read(corpus):
    texts = {path.stem: read_text(path) for path in sorted((corpus / "source").iterdir())}
    rows = [
        (doc, word.start(), word[0])
        for doc, text in texts.items()
        for word in re.finditer(r"[\u3400-\u9fff]|\w+", text)
    ]
    doc_ids, begins, words = map(pa.array, zip(*rows, strict=True))
    table = pa.table({"doc_id": doc_ids.dictionary_encode(), "begin": begins, "word": words.dictionary_encode()})
    return Tokens.of(table), [name for name in read_tab(corpus / "gold.tab") if name.kind == NAME]


def same_spelling(kb, language, name):
    entries = (sense.entry for sense in kb.senses(language, key_of(name.text)) if "en" in sense.entry.titles)
    return next((entry.link(kb.links) for entry in entries if entry.titles.get(language) == name.text), NIL)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("kb", "corpus", "--train", "--labels"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--folds", type=int)
    parser.add_argument("--language", default="en")
    options = parser.parse_args()
    kb, language, (tokens, names) = KnowledgeBase.open(options.kb), options.language, read(options.corpus)
    gold = {name: name.link if name.is_linked else NIL for name in names}
    if options.labels:
        labels = dict(line.split("\t") for line in read_text(options.labels).splitlines())
        spans = {f"{name.doc_id}:{name.begin}-{name.end - 1}": name for name in names}
        gold = {spans[span]: entry.link(kb.links) if (entry := kb.find(link)) else NIL for span, link in labels.items()}

    def linked(linker, some):
        found = linker.link(tokens, [name._replace(link="") for name in some])
        return {name: each.link for name, each in zip(some, found, strict=True)}

    def report(label, links):
        right = [links[name] == link for name, link in gold.items()]
        print(
            f"{label:20}{100 * sum(right) / len(right):5.1f}% of {len(right)}, {time.process_time():.0f} CPU s so far"
        )

    report("always NIL", dict.fromkeys(names, NIL))
    report("same spelling", {name: same_spelling(kb, language, name) for name in names})
    for method in METHODS:
        report(f"{method}, untrained", linked(Linker(method, language, kb), names))
        if options.train:
            report(method, linked(Linker(method, language, kb).fit(*read(options.train)), names))
        elif options.folds:
            doc_ids, links = sorted({name.doc_id for name in names}), {}
            for held in (set(doc_ids[fold :: options.folds]) for fold in range(options.folds)):
                linker = Linker(method, language, kb).fit(tokens, [name for name in names if name.doc_id not in held])
                links |= linked(linker, [name for name in names if name.doc_id in held])
            report(method, links)


if __name__ == "__main__":
    main()
