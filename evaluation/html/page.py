"""Rendering a page, with its style, script and data inside it."""

import json
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from math import isnan
from statistics import fmean, stdev

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from evaluation.html.content import Badge, Chart, Marking, Section, Spread, Table, Wording
from evaluation.html.drawing import Axis

EVENTS = Wording()
_LOADER = PackageLoader("evaluation.html", "assets")


def render_page(
    title: str,
    sections: Sequence[Section] = (),
    markings: Sequence[Marking] = (),
    *,
    subtitle: str = "",
    wording: Wording = EVENTS,
) -> str:
    """A tab for each section that has blocks, and one for the document view if there are markings."""
    corpora = list({id(marking.texts): marking.texts for marking in markings}.values())
    script = "\n".join(map(_asset, ["tabs.js", *(["marks.js", "text.js", "detail.js", "view.js"] if markings else [])]))
    template = _environment().get_template("page.html.j2")
    return template.render(
        title=title,
        subtitle=subtitle,
        sections=[section for section in sections if section.blocks],
        markings=[(marking.title, corpora.index(marking.texts), _embedded(marking.marks)) for marking in markings],
        corpora=[_embedded(json.dumps(texts)) for texts in corpora],
        wording=wording,
        style=Markup(_asset("page.css") + _asset("view.css")),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=_LOADER, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.globals.update(axis_over=Axis.over, mean=fmean, deviation=stdev)
    environment.globals.update(Badge=Badge, Chart=Chart, Spread=Spread, Table=Table)
    environment.filters["shown"] = _shown
    environment.tests["a"] = isinstance
    return environment


def _asset(name: str) -> str:
    return _LOADER.get_source(_environment(), name)[0]


def _embedded(data: str) -> Markup:
    """JSON that nothing inside it can end the script element of."""
    return Markup(data.replace("<", "\\u003c"))


def _shown(value: object) -> str:
    if isinstance(value, float):
        return "–" if isnan(value) else f"{value:.2f}"
    if isinstance(value, int):
        return f"{value:,}"
    return "–" if value is None else str(value)
