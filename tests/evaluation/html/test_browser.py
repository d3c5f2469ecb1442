import pytest

from benchmarks.browser import CHROMIUM, chromium
from evaluation.html.content import Badge, Chart, Curve, Marking, Section, Spread, Table, Text
from evaluation.html.marks import Mark, Reason, match_marks, pack_marks
from evaluation.html.page import render_page

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

WAR = "😀𝒳 Rebels raided it. The raid killed two, who fled and hid. They met."
PEACE = "They wed, then met."
MARKUP = "</script><!--<script>console.log('ran')</script><img src=x>\"'&amp;"


def mark(text, word, type="Attack", status="Actual", group=None):
    begin = text.rindex(word)
    return Mark(((begin, begin + len(word)),), type, status, group)


def example():
    raided, raid = mark(WAR, "raided", group="g"), mark(WAR, "raid", group="g")
    gold = [raided, raid, mark(WAR, "killed", "Die"), mark(WAR, "fled", "Move"), mark(WAR, "met", "Meet")]
    system = [raided, raid._replace(group="h"), mark(WAR, "killed two", "Die"), mark(WAR, "hid", "Move")]
    matches = {
        "war": match_marks(gold, [*system, mark(WAR, "met", "Meet", "Other")]),
        "empty": [],
        "peace": match_marks(
            [mark(PEACE, "wed", "Marry"), mark(PEACE, "met", "Meet")],
            [mark(PEACE, "wed", "Meet"), mark(PEACE, "met", "Meet")],
        ),
    }
    matches["war"][0].reasons.append(Reason("Attack against no nugget", [("lemma=raid", 2.5), ("tag=VBD", -1.0)]))
    texts = [Text("war", WAR), Text("empty", ""), Text("peace", PEACE)]
    other = pack_marks({"peace": match_marks([], [mark(PEACE, "then")])}, has_gold=True)
    markings = [Marking("one", texts, pack_marks(matches, has_gold=True)), Marking("two", texts, other)]
    return render_page("Run", [Section("Scores", ["None yet."])], markings)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, tmp_path):
    """Open a page. Whatever a test then does, it may log nothing and request nothing but itself."""
    page, file, noise = browser.new_page(), tmp_path / "page.html", []
    page.on("console", lambda message: noise.append(message.text))
    page.on("pageerror", lambda error: noise.append(error))
    page.on("request", lambda request: request.url.startswith(file.as_uri()) or noise.append(request.url))

    def visit(html, tab="#documents"):
        file.write_text(html, encoding="utf-8")
        page.goto(file.as_uri() + tab)
        return page

    yield visit
    page.close()
    assert not noise


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return texts(page, "#name, #detail h2")


def test_offsets_are_code_points_and_realis_is_visible(visit):
    page = visit(example())
    assert texts(page, "#text .gold") == ["raided", "raid", "killed", "fled", "met"]
    assert texts(page, "#text .system") == ["raided", "raid", "killed", " two", "hid", "met"]
    assert texts(page, ".label")[-2:] == ["Move Actual spurious", "Meet Actual → Other"]


def test_each_error_filter_shows_its_nuggets(visit):
    page = visit(example())
    expected = {"missed": "fled", "spurious": "hid", "span": "killed two", "realis": "met", "link": "raidedraid"}
    for error, words in (expected | {"type": "wed"}).items():
        button = page.locator("#errors button", has_text=error)
        button.click()
        assert "".join(texts(page, "#text :is(.gold, .system)")) == words
        assert len(texts(page, "#list button")) == 1
        button.click()


def test_type_word_and_system_filters(visit):
    page = visit(example())
    page.select_option("#type", "Meet")
    assert texts(page, "#found") == ["3 nuggets in 2 documents"]
    page.fill("#word", "WE")
    assert texts(page, "#found, #name") == ["1 nugget in 1 document", "peace"]
    page.fill("#word", "nowhere")
    assert press(page, "Enter", "Tab", "j", "n") == ["Nothing matches these filters"]
    press(page, "Escape")
    page.select_option("#marking", "two")
    assert texts(page, "#text .system") == ["then"]


def test_the_keyboard_reaches_everything(visit):
    page = visit(example(), tab="")
    press(page, "Tab", "Tab", "Enter")
    page.wait_for_selector("#name")
    assert press(page, "j", "j", "k") == ["war", "raided"]
    assert texts(page, ".weight") == ["lemma=raid+2.5", "tag=VBD-1"]
    assert press(page, "Tab") == ["war", "raid"]
    assert press(page, *"jjjjj") == ["peace", "wed"]
    assert press(page, "p") == ["empty"]
    assert press(page, "ArrowUp", "1", "j") == ["war", "fled"]
    assert press(page, "Escape", "/", "w", "e", "d", "Enter") == ["peace", "wed"]


def test_a_hopper_is_lit_together_even_where_a_filter_hides_a_member(visit):
    page = visit(example())
    page.fill("#word", "raided")
    page.hover("#text .gold")
    assert (texts(page, "#text .lit-gold"), texts(page, "#text .lit-system")) == (["raided", "raid"], ["raided"])


def test_markup_stays_text(visit):
    matches = match_marks([], [Mark(((0, 9),), MARKUP, MARKUP, MARKUP)])
    matches[0].reasons.append(Reason(MARKUP, [(MARKUP, 1.0)]))
    blocks = [
        MARKUP,
        Table(MARKUP, [MARKUP] * 3, [[MARKUP, Badge(MARKUP), Spread([1.0, 2.0])]], MARKUP),
        Chart(MARKUP, MARKUP, MARKUP, [Curve(MARKUP, [(1, 2.0)])]),
    ]
    marking = Marking(MARKUP, [Text(MARKUP, MARKUP)], pack_marks({MARKUP: matches}, has_gold=True))
    page = visit(render_page(MARKUP, [Section(MARKUP, blocks)], [marking], subtitle=MARKUP))
    assert press(page, "j") == [MARKUP, "</script>"]
    assert {*texts(page, "#list span, .label i, #detail h3, .weight span, .blocks :is(h2, p, th)")} == {MARKUP}
    assert "".join(texts(page, "#text > :not(.label)")).startswith("</script>")
    assert (page.title(), page.locator("img").count(), page.locator("script").count()) == (MARKUP, 0, 3)


def test_a_long_list_grows_as_it_is_read(visit):
    documents = [Text(f"d{number}", "Calm.") for number in range(450)]
    marks = pack_marks({document.id: [] for document in documents}, has_gold=False)
    page = visit(render_page("Many", markings=[Marking("", documents, marks)]))
    assert page.locator("#list button").count() == 200
    page.locator("#list button").last.click()
    assert press(page, "n") == ["d200"]


@pytest.mark.parametrize("width", [390, 1280])
def test_every_tab_of_a_real_report_fits_the_screen(visit, trained, width):
    page = visit((trained.results / "report.html").read_text("utf-8"), tab="")
    page.set_viewport_size({"width": width, "height": 800})
    assert texts(page, "nav a") == ["Scores", "Types", "Learning", "Stages", "Documents"]
    for link in page.locator("nav a").all():
        link.click()
        page.wait_for_selector(link.get_attribute("href"))
        assert page.locator("main").evaluate("(main) => main.scrollWidth") <= width
    press(page, "1", "j")
    assert texts(page, "#detail h3")[0].endswith("against no nugget")


def test_extract_writes_the_same_view_without_gold(visit, trained, run, tmp_path):
    options = ["--model", trained.model, "--out", "events.html", "--workers", 1]
    result = run("sluice", "extract", trained.corpus / "source", *options, cwd=tmp_path)
    assert result.returncode == 0, result.stderr
    page = visit((tmp_path / "events.html").read_text("utf-8"), tab="")
    press(page, "1", "j")
    assert texts(page, "#found")[0] in result.stdout
    assert texts(page, "#detail tr:first-child th") == ["", "Predicted"]
    assert page.locator("#errors").is_hidden()
