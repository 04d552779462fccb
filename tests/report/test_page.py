"""The student's page, as a browser shows it."""

import pytest

from grader.report import html
from tests import samples as s
from tests.helpers import cli
from tests.samples import MODEL, STARTER, WRONG, before, edit, line_of

PHONE, DESKTOP = 360, 1200
NASTY = "<img src=x onerror=alert(1)></pre></code>\x1b[2J\u202e"

# The contrast of each piece of text with what is painted behind it, by the formula of WCAG 2.
CONTRASTS = """() => {
  const parse = colour => colour.match(/[\\d.]+/g).map(Number);
  const over = ([r, g, b, a = 1], back) => [r, g, b].map((c, i) => c * a + back[i] * (1 - a));
  const behind = element => element
    ? over(parse(getComputedStyle(element).backgroundColor), behind(element.parentElement))
    : [255, 255, 255];
  const linear = c => c <= 10 ? c / 255 / 12.92 : ((c / 255 + 0.055) / 1.055) ** 2.4;
  const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const hasText = element => [...element.childNodes].some(n => n.nodeType == 3 && n.data.trim());
  return [...document.querySelectorAll('body *')].filter(hasText).map(element => {
    const svg = element.closest('svg'), style = getComputedStyle(element);
    const box = element.previousElementSibling;
    const back = svg
      ? parse(getComputedStyle(box.tagName == 'rect' ? box : svg.querySelector('.paper')).fill)
      : behind(element);
    const lights = [light(over(parse(svg ? style.fill : style.color), back)), light(back)];
    return [Math.max(...lights) / Math.min(...lights), element.textContent];
  });
}"""


@pytest.fixture
def show(grade, page):
    """Opens the page of a source, with everything unfolded."""

    def open_page(source, width=DESKTOP, **changes):
        page.set_viewport_size({"width": width, "height": 740})
        page.set_content(html.render(grade(source)._replace(**changes), source=source, options=()))
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        return page

    return open_page


def test_all_text_has_contrast_in_light_and_in_dark(show):
    for source in (MODEL, STARTER, WRONG["ranked-once"], WRONG["seen-values-only"]):
        page = show(source)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            contrasts = page.evaluate(CONTRASTS)
            assert len(contrasts) > 300
            assert min(contrasts)[0] >= 4.5, (scheme, min(contrasts))


def test_a_phone_shows_the_faulty_node_and_every_check(show, page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for name in ("ranked-once", "depth-limit", "seen-values-only"):
        show(WRONG[name], PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE
        for part in ("svg .marked:visible", ".checks"):
            box = page.locator(part).first.bounding_box()
            assert 0 <= box["x"] < box["x"] + box["width"] <= PHONE
    assert not requests


@pytest.mark.parametrize("width", [PHONE, DESKTOP])
def test_the_example_is_shown_once_and_explained(show, width):
    page = show(WRONG["ranked-once"], width)
    assert page.locator("svg .marked:visible").count() == 1
    assert page.locator("tr.reaches").count() == 2
    example = page.locator(".example").first.inner_text()
    assert "reach the red node" in example
    assert "is where it goes wrong" in example
    assert "<- here" in example
    assert "The marked node is" in page.get_by_role("img").first.get_attribute("aria-label")
    assert "ranked-once" in page.locator(".hint").inner_text()


def test_failed_checks_come_first_and_stand_out(show):
    page = show(WRONG["natural-log"])
    rows = page.locator(".checks tr")
    failed, passed = rows.nth(1), rows.last
    assert (failed.inner_text().split()[0], passed.inner_text().split()[0]) == ("failed", "passed")
    background = "row => getComputedStyle(row).backgroundColor"
    assert failed.evaluate(background) != passed.evaluate(background)
    assert "Done: accessors, gain," in page.inner_text("body")
    assert "Next: entropy." in page.inner_text("body")


def test_the_listing_marks_the_faulty_line(show):
    faulty = s.ENTROPY.replace("-share", "share")
    source = s.edit(s.ENTROPY, faulty)
    page, number = show(source), line_of(source, faulty)
    assert page.locator(".listing code").all_text_contents() == source.rstrip().split("\n")
    assert page.locator(".faulty").text_content() == f"> {number}    {faulty}"
    assert page.locator("a").get_attribute("href") == f"#{page.get_attribute('.faulty', 'id')}"


def test_a_right_file_gets_its_trees_and_the_way_to_hand_in(show):
    page = show(MODEL)
    names = page.locator(".tree figcaption").all_inner_texts()
    assert sorted(names) == ["bonus", "food-big", "food-small", "objects", "weather"]
    assert page.get_by_role("img").count() == page.locator(".tree pre").count() == len(names)
    assert "grader pack submission.py" in page.inner_text("body")


def test_a_students_text_is_no_markup(show):
    raises = before(s.PURE, f"raise ValueError({NASTY!r})  # {NASTY}")
    for source in (raises, edit("str(node.label)", repr(f'"{NASTY}'))):
        page = show(source, file=f"{NASTY}.py")
        assert page.locator("img, script").count() == 0
        assert "<img src=x" in page.inner_text("body")
        assert "\u202e" not in page.content()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["<b>.py"], "Cannot read &lt;b&gt;.py"),
        (["run.py", "--only", "nothing"], "--only is nothing"),
        (["run.py", "--rubric", "absent.toml"], "absent.toml"),
    ],
)
def test_a_refusal_is_a_page_too(arguments, cause):
    done = cli(*arguments, "--format", "html")
    assert (done.returncode, done.stdout.lstrip().startswith("<!doctype html>")) == (2, True)
    assert cause in done.stdout
