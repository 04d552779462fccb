import pytest

import reference
from tests.reference.samples import WEATHER, as_dicts, noisy, typed

pytestmark = pytest.mark.filterwarnings("ignore::reference.DataNote")

FILL = """(cases) => cases.map((values) => {
  for (const label of document.querySelectorAll("#case label")) {
    const field = label.control, value = String(values[label.textContent]).replace("?", "");
    if (!field.options) field.value = value;
    else field.value = [...field.options].find((o) => o.text === value)?.value ?? "-1";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  const lit = [...document.querySelectorAll(".lit .way")].map((way) => way.textContent);
  return [document.getElementById("answer").textContent, lit.map((way) => way.split(" (")[0])];
})"""


def test_the_form_agrees_with_python(page):
    cases = as_dicts(noisy(60, seed=1, gaps=0.15))
    cases = [case for case in cases if list(case.values()).count("?") < 4]
    cases += [{**case, "colour": "mauve"} for case in cases[:15]]
    table = noisy(150, gaps=0.05)
    for options in (
        {},
        {"missing": "value", "numeric": "intervals", "prune": "pessimistic"},
        {"two_way": True, "sums": 4},
    ):
        tree = reference.fit(table, **options)
        on_cuts = [
            {**cases[n], "length": c, "weight": c}
            for n, c in enumerate(tree.nodes.cuts.tolist()[:60])
        ]
        page.goto("about:blank")
        page.set_content(reference.report(table, **options))
        expected = [
            [a.prediction, [s.condition.branch for s in a.path if "never seen" not in s.remark]]
            for a in reference.explain(tree, cases + on_cuts)
        ]
        assert page.evaluate(FILL, cases + on_cuts) == expected


def test_the_page_as_a_reader_uses_it(page):
    name = "</script><img src=x onerror=alert(1)>"
    table, trouble = [[name, *WEATHER[0][1:]], *WEATHER[1:]], []
    for event in ("request", "pageerror", "dialog"):
        page.on(event, lambda happened: trouble.append(happened))
    page.set_viewport_size({"width": 360, "height": 700})
    page.set_content(reference.report(table))
    page.get_by_label(name).select_option("Rain")
    page.get_by_label("Wind").select_option("Strong")
    assert page.inner_text("#answer") == "No"
    assert page.inner_text("#why") == f"{name} = Rain, Wind = Strong"
    assert (leaf := page.locator("div.lit")).inner_text() == "Strong (40%) → No (2 rows)"
    page.click("summary.lit:has-text('Wind')")
    assert leaf.is_hidden()
    page.click("#unfold")
    assert leaf.is_visible()
    assert (page.locator("svg").count(), page.locator("svg circle").count()) == (4, 4 * 2 * 5)
    accuracy = reference.evaluate(table, folds=2, prune="pessimistic").accuracy
    assert page.text_content(".series1 circle title") == f"with pessimistic pruning: {accuracy:.3f}"
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert (trouble, page.locator("img").count()) == ([], 0)


def test_one_row_still_gives_a_page():
    assert "too few rows" in reference.report(WEATHER[:2])


WEIGHTS = typed("weight fruit; 60 plum; 70 plum; 150 apple; 160 apple; 1400 melon; 1600 melon")


@pytest.mark.parametrize("locale", ["en-US", "de-DE"])
def test_numbers_as_people_type_them(page, locale):
    page = page.context.browser.new_page(locale=locale)
    page.set_content(reference.report(WEIGHTS))
    assert (page.inner_text("#result"), page.locator(".lit").count()) == (
        "Enter a value to see the class.",
        0,
    )
    for typed_text, shown in {
        "150,5": "Class: apple",
        "150.5": "Class: apple",
        " 1 505 ": "Class: melon",
        "1,505.5": "Class: melon",
        "1.505,5": "Class: melon",
        "−1,5e2": "Class: plum",
        "1,505": "weight may be 1.505 or 1505",
        "150 g": "weight is not a number",
        "0x96": "weight is not a number",
    }.items():
        page.get_by_label("weight").clear()
        page.get_by_label("weight").press_sequentially(typed_text)
        assert page.inner_text("#result").startswith(shown)
        assert bool(page.locator(".lit").count()) == shown.startswith("Class")


def test_after_back_the_class_belongs_to_the_case_shown(page, file):
    page.goto(file(reference.report(WEIGHTS), "report.html").as_uri())
    page.get_by_label("weight").press_sequentially("1500")
    page.goto(file("<p>elsewhere", "other.html").as_uri())
    page.go_back()
    page.wait_for_selector("#answer:text('melon')", timeout=5000)
    assert page.get_by_label("weight").input_value() == "1500"


def test_the_page_says_what_was_left_out_and_held_out():
    page = " ".join(reference.report(WEATHER, ignore="Wind", group="Temperature").split())
    assert "Columns that were left out: Wind." in page
    assert "the same Temperature were held out together, in 3 groups" in page
