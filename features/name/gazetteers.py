from collections.abc import Iterator

from features import Feature, Tokens, family, feature
from features.shapes import shape_of, window_of


@family(needs=("word", "gazetteer"))
def gazetteers(tokens: Tokens) -> Iterator[Feature]:
    """The place of the token and its neighbours in the longest title of the knowledge base that covers each."""
    places = window_of(tokens, "gazetteer", reach=1)
    for distance, place in places.items():
        yield feature(f"gazetteer[{distance}]", place, where=place != "")
    yield feature("gazetteer+shape", places[0], tokens.word.map(shape_of))
