from collections.abc import Iterator

from features import Feature, Pairs, family, feature
from features.relations import Relation


@family(needs=("relation", "frame"))
def claim_frames(pairs: Pairs) -> Iterator[Feature]:
    """The FrameNet frames on the path and between the arguments, which "wed" and "married" have in common."""
    claims = Relation(pairs)
    yield feature("frame_on_path", claims.short_path.tokens.frame, where=claims.short_path.is_inner)
    yield feature("frame_between", claims.between.frame, claims.subject_first[claims.between.rows])
