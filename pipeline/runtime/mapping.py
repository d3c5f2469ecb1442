"""Mapping a chain of stages over all the shards, and gathering each stage's results into its folder."""

import os
import shutil
import time
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from pipeline.runtime.chain import Chain, Stored
from pipeline.runtime.executor import Executor
from pipeline.runtime.progress import Progress
from pipeline.runtime.stage import Stage

HOPELESS = 100  # so many failed shards, with none that succeeded, are no fault of the documents


class FailedShards(Exception):
    """Some shards failed, and all the others are stored."""

    def __init__(self, errors: Mapping[str, BaseException], *, are_all: bool) -> None:
        super().__init__(errors)
        self.errors, self.are_all = errors, are_all


class ShardMap:
    """Fills a folder for each stage, and notes each one's files and its share of the time."""

    def __init__(self, stages: Sequence[Stage], chain: Chain, folders: Sequence[Path]) -> None:
        self.stages, self.chain, self.folders = stages, chain, folders
        self.files: list[dict[str, str]] = [{} for _ in stages]
        self._work = [0.0] * len(stages)
        self._errors: dict[str, BaseException] = {}
        self._started = time.time()

    def run(self, executor: Executor, progress: Progress, *, keep_going: bool) -> None:
        sizes, counts = self._gather_stored()
        shards = sorted(sizes, key=lambda shard: (-sizes[shard], shard))  # the largest first, so workers end together
        parallel = any(0 < (stage.parallel_from or 0) <= n for stage, n in zip(self.stages, counts, strict=True))
        # Even one shard that is left of many gets a worker, since it may be what killed the last one.
        parallel |= any(0 < (stage.parallel_from or 0) <= len(self.files[0]) for stage in self.stages)
        outcomes = executor.map([partial(self.chain.run, shard) for shard in shards], self.stages, parallel=parallel)

        def sizes_done() -> Iterator[int]:
            for number, outcome in outcomes:
                if isinstance(outcome, BaseException):
                    self._fail(shards[number], outcome, keep_going)
                else:
                    self._gather(shards[number], outcome)
                yield sizes[shards[number]]

        shown = progress if parallel else Progress(shown=False, listener=progress.listener)
        label = (
            ", ".join(dict.fromkeys(stage.kind for stage in self.stages)) if self.stages[1:] else str(self.stages[0])
        )
        shown.follow(sizes_done(), label, len(shards), sum(sizes.values()))
        if self._errors:
            raise FailedShards(self._errors, are_all=not self.files[0])

    def seconds(self) -> list[float]:
        elapsed, total = time.time() - self._started, sum(self._work)
        return [elapsed * (work / total if total else 1 / len(self._work)) for work in self._work]

    def _gather_stored(self) -> tuple[dict[str, int], list[int]]:
        """Gives the size of each shard that is still to run, and how many of them each stage lacks."""
        sizes, counts = {}, [0] * len(self.stages)
        for file in next(iter(self.chain.links[0].tables.values())).glob("*.parquet"):
            if all(results := self.chain.look_up(file.name)):
                self._gather(file.name, results)
            else:
                sizes[file.name] = file.stat().st_size
                counts = [count + (not result) for count, result in zip(counts, results, strict=True)]
        return sizes, counts

    def _gather(self, shard: str, results: Sequence[Stored | None]) -> None:
        for number, stored in enumerate(filter(None, results)):
            try:
                os.link(stored.file, self.folders[number] / shard)
            except OSError:  # some file systems have no hard links
                shutil.copyfile(stored.file, self.folders[number] / shard)
            self.files[number][shard] = stored.digest
            self._work[number] += stored.seconds

    def _fail(self, shard: str, error: BaseException, keep_going: bool) -> None:
        self._errors[shard] = error
        if not keep_going or isinstance(error, OSError) or (len(self._errors) >= HOPELESS and not self.files[0]):
            raise error
