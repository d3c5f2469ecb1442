from collections.abc import Iterator

import numpy as np

from features import Feature, Tokens, family, feature
from features.columns import running_count


@family(needs=("arguments", "argument_roles", "chain", "chain_type"))
def entity_chains(tokens: Tokens) -> Iterator[Feature]:
    """What each argument refers to, through its entity chain, and whether it and the trigger were mentioned before."""
    everything, role, head = tokens.everything, tokens.argument_roles, tokens.follow("arguments")
    is_known = np.append(running_count(everything.document, everything.chain) > 0, False)
    yield feature("role+referent", role, head.chain_type, where=head.chain_type != "")
    yield feature("role+known", role, is_known[head.index], where=head.chain > 0)
    yield feature("known", is_known[tokens.index], where=tokens.chain > 0)
