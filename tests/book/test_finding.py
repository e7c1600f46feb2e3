"""The front page, the ledger, the API page, and what leads to them."""

import inspect
import json
import pkgutil
import re
from importlib import import_module

import pytest

import mlbook
from browsing import CUT_EQUATIONS, Experiment, smallest_text, visit
from live import Cell
from mlbook.claims import ledger
from needs import ROOT
from textbook.contents import chapter_numbers

CHAPTER = "book/models/linear-regression.html"


def test_the_front_page_shows_the_book(browser, site):
    with visit(browser, (site / "book/index.html").as_uri()) as page:
        walk = Experiment(page, "walk-downhill")
        assert walk.panels()[0]["y"] < 700
        before = walk.picture()
        walk.set(step=20)
        assert walk.picture() != before
        assert Cell.at(page, 0).root.locator(".cell_output img").is_visible()
        assert page.locator(".book-routes > p:has(a)").count() == 3
        for released in ("what-you-need-to-know", "the-path", "how-to-read-it"):
            assert page.locator(f"#{released}").count() == 1
        assert page.locator("#how-to-run-it").count() == 1


def test_each_row_of_the_ledger_has_an_address_and_leads_into_its_chapter(
    browser, site
):
    files = {number: name for name, number in chapter_numbers(ROOT).items()}
    url = (site / "book/appendix/numbers.html").as_uri()
    with visit(browser, url, width=375) as page:
        rows = page.locator(".ledger tbody tr").evaluate_all("""all => all.map(row => {
            const [passage, address] = row.querySelectorAll("a");
            const edges = [...row.cells].map((td) => td.getBoundingClientRect().right);
            return [passage.textContent, passage.href, address.id, Math.max(...edges)];
        })""")
        assert len({address for _, _, address, _ in rows}) == len(rows)
        for row, (what, link, address, right) in zip(ledger(), rows, strict=True):
            assert what.replace("’", "'") == row.what.replace("’", "'")
            assert right <= 375
            assert link == f"{(site / files[row.chapter]).as_uri()}.html#{address}"
        page.get_by_role("link", name="Regions of that network, built").click()
        assert "161,051 regions" in page.locator(":target").inner_text()
        page.go_back()
        page.get_by_role("link", name="Loss of the line (0.4, 0.2)").click()
        assert "L = 7.07" in page.locator(":target + *").inner_text()


def public_modules():
    names = [found.name for found in pkgutil.iter_modules(mlbook.__path__)]
    modules = [import_module(f"mlbook.{name}") for name in names if name[0] != "_"]
    return [module for module in modules if hasattr(module, "__all__")]


def methods_of(thing):
    """A class's own methods, and those that it inherits within the package."""
    ours = [
        c for c in getattr(thing, "__mro__", ()) if c.__module__.startswith("mlbook")
    ]
    return {
        name
        for base in ours
        for name, member in vars(base).items()
        if inspect.isfunction(member) and (name[0] != "_" or name == "__call__")
    }


def test_the_api_page_has_every_public_name(site):
    html = (site / "book/appendix/api.html").read_text(encoding="utf-8")
    described = set(re.findall(r'<dt class="sig[^"]*" id="([^"]+)"', html))
    lists = "".join(re.findall(r'(?s)class="api-names.*?</div>', html))
    names, methods = set(), set()
    for module in public_modules():
        for name in module.__all__:
            names.add(path := f"{module.__name__}.{name}")
            methods |= {f"{path}.{m}" for m in methods_of(getattr(module, name))}
    assert {"mlbook.datasets.LETTERS", "mlbook.text.Tokenizer"} <= names
    assert {"mlbook.models.MLP.__call__", "mlbook.models.PCA.get_params"} <= methods
    assert not (names | methods) - described
    assert set(re.findall(r'href="#([^"]+)"', lists)) == names
    assert "Lower-case letters alone" in html  # a constant's comment


def test_a_name_in_a_cell_leads_to_the_api_and_leaves_the_code_alone(browser, site):
    notebook = json.loads((site / "downloads/linear-regression.ipynb").read_bytes())
    sources = ["".join(cell["source"]) for cell in notebook["cells"]]
    permissions = ["clipboard-read", "clipboard-write"]
    with visit(browser, (site / CHAPTER).as_uri(), permissions=permissions) as page:
        cell = Cell.at(page, 0)
        assert (code := cell.editor.input_value()) in sources
        cell.root.locator(".cell_input .copybtn").click()
        assert page.evaluate("navigator.clipboard.readText()").strip() == code
        cell.root.get_by_role("link", name="twelve_points").click()
        page.wait_for_url("**/api.html#mlbook.datasets.twelve_points")


def test_a_notebook_downloads_from_a_folder(browser, site):
    with visit(browser, (site / CHAPTER).as_uri()) as page:
        with page.expect_download() as started:
            page.get_by_role("link", name="this chapter as a notebook").click()
        file = started.value
        assert file.suggested_filename == "linear-regression.ipynb"
        original = site / "downloads" / file.suggested_filename
        assert json.loads(file.path().read_bytes()) == json.loads(original.read_bytes())
        assert page.url.endswith(CHAPTER) and not page.problems


@pytest.fixture(scope="module")
def phone(browser, site):
    with visit(browser, (site / CHAPTER).as_uri(), 375, 667, has_touch=True) as page:
        yield page


def test_a_phone_gets_a_figures_wide_form_on_a_tap(phone):
    figure = phone.locator("#fig-loss-surface")
    image = figure.locator("img")
    image.tap()
    phone.wait_for_function(
        "i => i.currentSrc.endsWith('loss-surface.svg')", arg=image.element_handle()
    )
    assert smallest_text(image) > 13
    assert figure.locator("a.image-reference").evaluate("a => a.scrollLeft") > 0
    assert phone.evaluate("document.documentElement.scrollWidth") <= 375
    figure.get_by_role("button", name="Fit to screen").tap()
    assert image.bounding_box()["width"] < 375


def test_no_line_starts_with_the_mark_that_ends_a_formula(site):
    html = (site / CHAPTER).read_text(encoding="utf-8")
    marks = re.findall(r"\\\)</span>[.,:;?!)]+(</span>)?", html)
    assert len(marks) > 10 and all(marks)


def test_back_to_top_stays_in_the_header_and_covers_none_of_its_buttons(phone):
    phone.locator("#exercises").scroll_into_view_if_needed()
    phone.wait_for_timeout(100)
    for _ in range(3):
        phone.mouse.wheel(0, -40)
    button = phone.locator("#pst-back-to-top")
    button.wait_for()
    box, header = button.bounding_box(), phone.locator(".bd-header-article")
    bar = header.bounding_box()
    assert bar["y"] <= box["y"] and box["y"] + box["height"] <= bar["y"] + bar["height"]
    others = [b.bounding_box() for b in header.locator("button:visible").all()]
    assert others and all(
        other["x"] + other["width"] <= box["x"] or box["x"] + box["width"] <= other["x"]
        for other in others
    )


def test_each_letter_of_the_glossary_leads_to_its_first_term(site):
    html = (site / "book/appendix/glossary.html").read_text(encoding="utf-8")
    first = {}
    for anchor, letter in re.findall(r'<dt id="(term-[^"]+)">(\w)', html):
        first.setdefault(letter.upper(), anchor)
    links = re.findall(r'<a href="#(term-[^"]+)">(\w)</a>', html)
    assert len(links) > 20 and links == [(at, key) for key, at in first.items()]


def test_an_equation_broken_for_a_phone_is_joined_on_a_wide_screen(browser, site):
    lines = """() => [...document.querySelectorAll('div.math:has(.book-form)')]
        .map(e => e.querySelectorAll('.book-form:not([hidden]) mjx-mtr').length)"""
    with visit(browser, (site / CHAPTER).as_uri(), 375) as page:
        broken = sum(page.evaluate(lines))
        assert broken > 0
        page.set_viewport_size({"width": 1280, "height": 900})
        page.wait_for_function(f"({lines})().reduce((a, b) => a + b) < {broken}")
        assert not page.evaluate(CUT_EQUATIONS)
        page.set_viewport_size({"width": 375, "height": 900})
        page.wait_for_function(f"({lines})().reduce((a, b) => a + b) == {broken}")
