"""The entities of one document while they are being merged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pipeline.chains.mentions import NAME, Mention

LOOKBACK = 80  # mentions. It keeps the time linear, however long the sentences are


@dataclass(eq=False, slots=True)
class Entity:
    mentions: list[Mention]
    named: bool
    gender: str


class Entities:
    """Each mention starts as an entity of its own."""

    def __init__(self, mentions: Sequence[Mention]) -> None:
        self.mentions = mentions
        self._entity = {mention: Entity([mention], mention.form == NAME, mention.gender) for mention in mentions}

    def __getitem__(self, mention: Mention) -> Entity:
        return self._entity[mention]

    def __iter__(self) -> Iterator[Entity]:
        """In the order of their first mentions."""
        return iter(dict.fromkeys(self._entity.values()))

    def of_form(self, form: str) -> Iterator[tuple[int, Mention]]:
        return ((place, mention) for place, mention in enumerate(self.mentions) if mention.form == form)

    def before(self, place: int, sentences: int) -> Iterator[Mention]:
        """The mentions before this one, nearest first, at most so many sentences back."""
        first_sentence = self.mentions[place].sentence - sentences
        for mention in reversed(self.mentions[max(place - LOOKBACK, 0) : place]):
            if mention.sentence < first_sentence:
                return
            yield mention

    def merge(self, mention: Mention, other: Mention | None) -> None:
        if other is None or self[mention] is self[other]:
            return
        small, large = sorted((self[mention], self[other]), key=lambda entity: len(entity.mentions))
        large.mentions += small.mentions
        large.named |= small.named
        large.gender = large.gender or small.gender
        self._entity.update(dict.fromkeys(small.mentions, large))
