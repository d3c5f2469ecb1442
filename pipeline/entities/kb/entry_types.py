"""An entry's coarse type, from the head nouns of its classes, or else of its title."""

import re
from collections import Counter
from collections.abc import Sequence

from pipeline.entities.kb.spelling import split_title
from pipeline.entities.mention import TYPES

OTHER = "OTHER"  # known to be none of the five, such as a film or a battle
_NOUNS = {
    "PER": """human person character deity god goddess saint actor actress singer musician rapper composer writer author
        poet artist painter director politician footballer player athlete cyclist boxer wrestler scientist philosopher
        king queen emperor pope prince princess duke earl baron bishop""",
    "GPE": """city town village municipality commune comune country state nation capital province county district
        settlement borough prefecture canton department parish republic kingdom empire territory oblast seat suburb
        neighborhood metropolis megacity community hamlet township governorate voivodeship colony emirate""",
    "LOC": """river lake sea ocean mountain mountains mount range island islands archipelago peninsula continent region
        area valley desert forest glacier volcano bay gulf strait cape coast plateau basin falls planet park hill""",
    "FAC": """airport station stadium arena building skyscraper tower bridge road highway street avenue square castle
        palace cathedral temple mosque abbey monastery museum theatre hotel prison dam canal tunnel port venue base""",
    "ORG": """organization organisation business enterprise company corporation inc group band club team fc party
        university college school institute institution academy agency association society federation union council
        committee commission ministry government parliament legislature assembly court army navy force bank airline
        airlines publisher label newspaper magazine broadcaster network channel developer manufacturer foundation
        league body orchestra brand website studio administration office service denomination""",
    OTHER: """film series album song single novel book work play opera poem game program programme episode award prize
        language model software compound element protein taxon genus species disease battle war treaty season
        championship championships cup olympics election festival genre discipline profession position name surname
        page list number year month concept unit currency ship aircraft mythology mathematics music disambiguation""",
}
_TYPE_OF = {noun: kind for kind, nouns in _NOUNS.items() for noun in nouns.split()} | {t.lower(): t for t in TYPES}
_MODIFIER = re.compile(r" (?:of|in|with|for|by|on|at) | \(")


def head_noun(phrase: str) -> str:
    return "".join(re.findall(r"\w+", _MODIFIER.split(phrase.lower().replace(".", ""))[0])[-1:])


def type_of(title: str, classes: Sequence[str]) -> str:
    """One of TAC's types, `OTHER`, or nothing where there is no sign."""
    if votes := Counter(filter(None, (_TYPE_OF.get(head_noun(label)) for label in classes))):
        return max(_NOUNS, key=votes.__getitem__)
    name, qualifier = split_title(title)
    if qualifier and (kind := _TYPE_OF.get(head_noun(qualifier))):
        return kind
    if qualifier and not title.endswith(")"):  # as in `Paris, Texas`
        return "GPE"
    words = name.split()
    if words[1:] and (words[-1].islower() or words[0].isdigit()):
        return "ORG" if words[-1] == "team" else OTHER
    if words[1:] and (kind := _TYPE_OF.get(head_noun(name))):
        return kind
    return OTHER if classes else ""
