"""`linear`'s tagging against CRFsuite's with a dict of features for each token, from the same annotation layers."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from time import process_time

import numpy as np
from pycrfsuite import ItemSequence

from benchmarks.peers.crfsuite import open_tagger, perceptron
from benchmarks.speed.inputs import GUM
from benchmarks.speed.models import knowledge_base
from benchmarks.speed.output import Table
from benchmarks.speed.workbench import Workbench
from features import Tokens
from features.shapes import shape_of
from pipeline.annotation.reading import read_tokens
from pipeline.entities import graph
from pipeline.entities.corpora import entity_corpus
from pipeline.entities.examples import Examples
from pipeline.entities.kb.index import kb_input
from pipeline.entities.scoring import score_entities
from pipeline.entities.spans import are_outermost, mentions_of
from pipeline.entities.systems import entity_system
from pipeline.entities.tables import named_in
from pipeline.entities.tagger import Found, Tagger
from pipeline.events.extraction import columns_for, matrix_of
from pipeline.events.nuggets.labels import decode, encode
from pipeline.events.weights import Weights
from pipeline.regression.suite import texts_of
from pipeline.runtime.parquet import read_table

NEAR = ("lemma", "cluster", "entity", "gazetteer", "wiki_type")  # read one token to each side, where a layer has them
REPEATS = 3


def dict_features(tokens: Tokens) -> Iterator[ItemSequence]:
    """Of each sentence, as CRFsuite's tutorials write them."""
    words, tags = tokens.word.to_list(), tokens.tag.to_list()
    columns = {name: getattr(tokens, name).to_list() for name in NEAR if name in tokens.table.arrow.column_names}
    for start, stop in pairwise(tokens.table.sentence_bounds.tolist()):
        items = []
        for at in range(start, stop):
            item = {"word": (word := words[at]), "begins": word[:3], "ends2": word[-2:], "ends3": word[-3:]}
            for other in range(max(at - 2, start), min(at + 3, stop)):
                item[f"word{other - at}"], item[f"tag{other - at}"] = words[other].lower(), tags[other]
                item[f"shape{other - at}"] = shape_of(words[other])
                if abs(other - at) < 2:
                    item.update({f"{name}{other - at}": own[other] for name, own in columns.items() if own[other]})
            items.append(item)
        yield ItemSequence(items)


def train_peer(tokens: Tokens, own: Examples, model: Path) -> Callable[[Tokens], Found]:
    spans = {(a, b): k for a, b, k in own.spans[are_outermost(own.spans)].tolist()}
    tags = encode(len(tokens), spans, list(range(len(own.labels)))).astype(str).tolist()  # type: ignore[arg-type]
    perceptron(zip(dict_features(tokens), (tags[a:b] for a, b in own.sentences), strict=True)).train(str(model))
    tagger = open_tagger(model)

    def tag(tokens: Tokens) -> Found:
        path = np.array([int(label) for items in dict_features(tokens) for label in tagger.tag(items)])
        found = np.array(decode(path, tokens.starts_sentence), np.intp).reshape(-1, 3)
        return found, np.ones(len(found))

    return tag


def tagging(bench: Workbench) -> Iterator[Table]:
    train, test = (entity_corpus(bench.corpora / GUM / part, label=part, language="en") for part in ("train", "dev"))
    system = entity_system("linear", "en", has_kb=True)
    reader = graph.Reader.trained_on(train, system, kb_input(knowledge_base.path(bench)))
    cache = bench.built(weights := graph.train(train, reader, 0)["tagger"], *reader.layers(test).values())
    learned, tested = ({k: cache.path(v) for k, v in reader.layers(corpus).items()} for corpus in (train, test))
    columns, own = [*NEAR, *columns_for(system.families)], Examples(cache.path(train), learned)
    ours, gold = Tagger.of(Weights.load(cache.path(weights))), named_in(read_table(cache.path(test) / "names"))
    peer, rows = train_peer(read_tokens(learned, columns), own, bench.new_folder() / "peer"), []
    taggers = {"linear": lambda tokens: ours.tag(tokens, matrix_of(system.families, tokens)), "CRFsuite": peer}
    for name, tag in taggers.items():
        seconds = []
        for _ in range(REPEATS):
            tokens, started = read_tokens(tested, columns), process_time()
            spans, chances = tag(tokens)
            seconds.append(process_time() - started)
        found = mentions_of(tokens, texts_of(cache.path(test)), spans, own.labels, chances)
        score = score_entities(gold, found)["strong_typed_mention_match"]["f1"]
        rows.append([name, round(len(tokens) / min(seconds)), score])
    yield Table("Features and tagging", ["Tagger", "Tokens a CPU second", "Typed F1"], rows)
