"""Holding a suite's outcome against the accepted one."""

import json
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial

from evaluation.report import counted
from pipeline.regression.suite import Mentions, Outcome, Suite
from pipeline.regression.verdict import Check, Verdict
from pipeline.runtime.cache import Cache
from pipeline.runtime.snapshots import Snapshot, format_reasons

SHOWN = 8  # mentions of a set
MOST_REASONS = 20

Texts = Callable[[], Mapping[str, str]]  # read only if there is something to quote


def judge(verdict: Verdict, suite: Suite, now: Outcome, then: Outcome, cache: Cache) -> None:
    """Add a check for each score and body of gold, and notes on what changed."""
    for run in sorted(then.scores.keys() - now.scores.keys()):
        verdict.checks.append(Check(run, "is in the baseline, but did not run. Restore it, or --accept."))
    for run in now.scores:
        if run in then.scores:
            verdict.checks += _score_checks(run, now.scores[run], then.scores[run], suite)
        else:
            verdict.checks.append(Check(run, "is not in the baseline. Add it with --accept."))
    shared = [run for run in now.scores if run in then.scores]
    if gains := [gain for run in shared for gain in _gains(run, now.scores[run], then.scores[run])]:
        verdict.notes.append(_paragraph("Gains not yet accepted:", gains))

    changes = now.recipes.changes_since(then.recipes)
    suspects = (_suspect(suite.name_of(suite.runs[run].stage), changes, now, then) for run in shared)
    verdict.notes += dict.fromkeys(filter(None, suspects))
    verdict.notes += changed_recipes(now.recipes, then.recipes)

    for name, source in {suite.runs[run].gold_name: suite.runs[run] for run in shared}.items():
        count = _note_mentions(
            verdict, f"gold of {name}", now.gold[name], then.gold.get(name, {}), partial(source.texts, cache)
        )
        failure = "has changed, so the scores cannot be compared. Restore it, or --accept."
        verdict.checks.append(Check(f"gold of {name}", failure if count else ""))
    for run in shared:
        texts = partial(suite.runs[run].texts, cache)
        for name, mentions in now.mentions[run].items():
            _note_mentions(verdict, f"{run}, {name}", mentions, then.mentions.get(run, {}).get(name, {}), texts)


def changed_recipes(now: Snapshot, then: Snapshot) -> Iterator[str]:
    if reasons := format_reasons(now.changes_since(then)):
        yield _paragraph("Changed since the baseline:", reasons, MOST_REASONS)


def _score_checks(run: str, now: Mapping[str, float], then: Mapping[str, float], suite: Suite) -> Iterator[Check]:
    for score in {**then, **now}:
        tolerance, failure = suite.limits.tolerance_of(score), ""
        if score not in then:
            failure = "is not in the baseline. Add it with --accept."
        elif score not in now:
            failure = "is no longer measured."
        elif not (fall := round(then[score] - now[score], 6)) <= tolerance:  # so that NaN fails
            failure = f"fell by {fall:.2f}, from {then[score]:.2f} to {now[score]:.2f}; the tolerance is {tolerance:g}."
        yield Check(f"{run} {score}", failure)


def _gains(run: str, now: Mapping[str, float], then: Mapping[str, float]) -> list[str]:
    risen = (score for score in now if now[score] > then.get(score, now[score]))
    return [f"{run} {score} rose from {then[score]:.2f} to {now[score]:.2f}" for score in risen]


def _suspect(last: str, changes: Mapping[str, list[str]], now: Outcome, then: Outcome) -> str | None:
    """The first stage with a new recipe and a new output. Many stages share code, but few are moved by an edit."""
    stages = now.recipes.upstream_of(last)
    moved = [name for name in stages if now.outputs[name] != then.outputs.get(name)]
    for name in moved:
        if name in changes:
            return f"First changed stage: {name} ({'; '.join(changes[name][:3])})"
    if moved:
        return f"First changed stage: {moved[0]} (the same recipe gave another output; --fresh checks the cache)"
    return "Recipes have changed, but no output has." if changes and now.outputs == then.outputs else None


def _note_mentions(verdict: Verdict, title: str, now: Mentions, then: Mentions, read_texts: Texts) -> int:
    changed = [change for doc_id in sorted(now | then) for change in _changed(doc_id, now, then)]
    if changed:
        texts = read_texts()
        lines = [f"{sign} {doc_id} {mention}{_quote(texts.get(doc_id), mention)}" for doc_id, sign, mention in changed]
        signs = Counter(sign for _, sign, _ in changed)
        heading = f"{title}: {counted(signs['-'], 'mention')} gone (-) and {signs['+']} new (+)"
        verdict.notes.append(_paragraph(heading, lines, SHOWN))
        verdict.changed_mentions += [heading, *lines]
    return len(changed)


def _changed(doc_id: str, now: Mentions, then: Mentions) -> list[tuple[str, str, str]]:
    new, old = Counter(now.get(doc_id, ())), Counter(then.get(doc_id, ()))
    changes = [(doc_id, sign, mention) for sign, only in (("-", old - new), ("+", new - old)) for mention in only]
    return sorted(changes, key=lambda change: _spans(change[2])[0][0])


def _spans(mention: str) -> list[tuple[int, ...]]:
    return [tuple(map(int, span.split("-"))) for span in mention.partition(" ")[0].split(",")]


def _quote(text: str | None, mention: str) -> str:
    """What today's text has at the mention's place."""
    if text is None:
        return ""
    return " " + json.dumps(" ".join(text[begin:end] for begin, end in _spans(mention))[:60], ensure_ascii=False)


def _paragraph(heading: str, lines: list[str], shown: int | None = None) -> str:
    rest = len(lines) - len(lines[:shown])
    return "\n  ".join([heading, *lines[:shown], *([f"and {rest} more"] if rest else [])])
