"""Lemmas by edit rules: the longest known ending of a word says, for its tag, what to cut and what to add."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from os.path import commonprefix

Edit = tuple[int, str]
Rules = dict[str, dict[str, Edit]]
"""By tag and ending. A whole word is the ending that begins with `START`."""

START = "^"
LONGEST = 40  # letters of an ending
UNCHANGED = (0, "")


def learn_rules(examples: Iterable[tuple[str, str, str]]) -> Rules:
    """From each token's word, tag and lemma. A distinct word has one vote, and only rules that matter are kept."""
    commonest = {(word, tag): lemma for (word, tag, lemma), _ in reversed(Counter(examples).most_common())}
    votes: dict[tuple[str, str], Counter[Edit]] = defaultdict(Counter)
    for (word, tag), lemma in sorted(commonest.items()):
        kept = len(commonprefix([word, lemma]))  # noqa: RUF071 (these are words, not paths)
        for ending in _endings(START + word):
            if len(ending) >= len(word) - kept:
                votes[tag, ending][len(word) - kept, lemma[kept:]] += 1
    rules: Rules = defaultdict(dict)
    for (tag, ending), edits in sorted(votes.items(), key=lambda vote: len(vote[0][1])):
        best, count = edits.most_common(1)[0]
        if edits[_edit(rules[tag], ending)] < count:
            rules[tag][ending] = best
    return rules


def lemma_of(rules: Rules, word: str, tag: str) -> str:
    """`word` is in lower case."""
    cut, added = _edit(rules.get(tag, {}), START + word)
    return word[: len(word) - cut] + added or word


def _edit(rules: dict[str, Edit], text: str) -> Edit:
    return next((rules[ending] for ending in _endings(text) if ending in rules), UNCHANGED)


def _endings(text: str) -> Iterable[str]:
    """The longest first, down to the empty one."""
    return (text[begin:] for begin in range(max(len(text) - LONGEST, 0), len(text) + 1))
