"""Three ways to find double tags, on held-out folds of the sample, whose labels are a model's."""

from argparse import ArgumentParser
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from evaluation.tables import format_table
from pipeline.corpora import labelled
from pipeline.corpus.document import Mention, Span
from pipeline.corpus.tables import mentions_in
from pipeline.events.experiment import FOLDS, Experiment
from pipeline.events.folds import all_documents
from pipeline.events.scoring import Mentions, score_mentions
from pipeline.events.system import Decision, System
from pipeline.events.systems import LTI2
from pipeline.events.variants import resolve_system
from pipeline.runtime.cache import Cache
from pipeline.runtime.executor import cores
from pipeline.runtime.parquet import read_table


def joined_labels() -> System:
    """The `crf` method with `lti2`'s families and learner. It is not told the last events, as `lti2` is."""
    nuggets = LTI2.decisions["nuggets"]
    learner = {name: nuggets.settings[name] for name in ("epochs", "aggressive", "averaged")}
    plain = {"tag_transitions": False, "share_type": 0.0, "share_parent": 0.0, "share_place": 0.0}
    decision = Decision("crf", nuggets.families, learner | plain)
    return replace(LTI2, name="lti2-joined", decisions={**LTI2.decisions, "nuggets": decision})


SYSTEMS = {
    "Joined labels": joined_labels(),
    "1-best": resolve_system("lti2-1-best", {"lti2-1-best": {"base": "lti2", "nuggets.paths": "1"}}),
    "Algorithm 3": LTI2,
}


def types_by_trigger(mentions: Mentions) -> dict[tuple[str, tuple[Span, ...]], set[str]]:
    types = defaultdict(set)
    for doc_id, found in mentions.items():
        for mention in found:
            types[doc_id, mention.spans].add(mention.type)
    return types


def measure(experiment: Experiment, system: System, cache: Cache) -> list[object]:
    """The folds are pooled. A double tag is whole if each of its types was found on exactly its span."""
    folds = experiment.decodings(system)[FOLDS].values()
    cache.build_all(*folds)
    corpus = cache.path(experiment.corpus)
    gold, found = mentions_in(read_table(corpus / "mentions"), all_documents(corpus)), dict[str, list[Mention]]()
    for fold in folds:
        table = read_table(cache.path(fold) / "end_to_end.parquet")
        found |= mentions_in(table, table["doc_id"].to_pylist())
    predicted = types_by_trigger(found)
    whole = [types <= predicted[trigger] for trigger, types in types_by_trigger(gold).items() if len(types) > 1]
    return [*score_mentions(gold, found).micro("mention_type"), sum(whole), len(whole), 100 * sum(whole) / len(whole)]


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--output", type=Path, help="a lasting folder for the cache; without it, a temporary one")
    args = parser.parse_args()
    experiment = Experiment(labelled(None, label="sample"), None, list(SYSTEMS.values()), seed=args.seed)
    with TemporaryDirectory() as temporary:
        cache = Cache(Path(args.output or temporary) / "cache", workers=cores())
        rows = [[name, *measure(experiment, system, cache)] for name, system in SYSTEMS.items()]
    header = ["Method", "Type P", "Type R", "Type F1", "All types found", "Double tags", "Share %"]
    print(format_table(f"Double tags on {experiment.folds} held-out folds of the sample, pooled", header, rows))


if __name__ == "__main__":
    main()
