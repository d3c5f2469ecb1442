"""How soon the document view is usable with 1,000 documents."""

import json
import re
from collections.abc import Iterator
from itertools import cycle, islice

from benchmarks.commands import folder_of
from benchmarks.speed.output import Table
from benchmarks.speed.workbench import Workbench
from benchmarks.timing import Stopwatch
from evaluation.html.content import Marking, Text
from evaluation.html.page import render_page

DOCUMENTS = 1000
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def enlarged(page: str) -> str:
    """The view of a cross-validation's report, with its documents repeated under new ids."""

    def embedded(kind: str) -> list:
        return [json.loads(data) for data in re.findall(rf'id="{kind}-\d+">([^<]*)<', page)]

    def repeated(rows: list) -> list:
        return [(f"{name}-{at}", value) for at, (name, value) in enumerate(islice(cycle(sorted(rows)), DOCUMENTS))]

    texts = [Text(*row) for row in repeated(embedded("texts")[0])]
    marks = [json.dumps(each | {"documents": repeated(each["documents"])}) for each in embedded("marks")]
    return render_page("Benchmark", markings=[Marking("System", texts, each) for each in marks])


def opening(bench: Workbench) -> Iterator[Table]:
    from benchmarks.browser import chromium

    report, watch = bench.new_folder() / "report.html", Stopwatch()
    report.write_text(enlarged((folder_of(bench.first_run) / report.name).read_text("utf-8")), "utf-8")
    with chromium() as browser:
        page = browser.new_page()
        with watch("Open, and show the first document"):
            page.goto(f"{report.resolve().as_uri()}#documents")
            page.evaluate(PAINTED)
        found = page.inner_text("#found")
        for step, key in {"Filter by an error": "1", "Next document": "n", "Next nugget": "j"}.items():
            with watch(step):
                page.keyboard.press(key)
                page.evaluate(PAINTED)
    yield Table(f"{found}; {report.stat().st_size / 1e6:.1f} MB", ["Step", "Seconds"], watch.seconds.items())
