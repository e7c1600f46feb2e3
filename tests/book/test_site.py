"""Every page of the built site, in Chromium, from file:// with the network off."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest

import mlbook
from browsing import (
    CUT_EQUATIONS,
    faults_in_both_themes,
    serious_faults,
    smallest_text,
    visit,
)
from mlbook._catalog import entries
from needs import ROOT
from textbook.contents import chapter_numbers, is_project, pages

PAGES = ["book/index", *pages(ROOT), "genindex", "search"]
CHAPTERS = chapter_numbers(ROOT)

PROSE = """() => {
    const copy = document.querySelector('main').cloneNode(true);
    copy.querySelectorAll('pre, code, script, mjx-container').forEach(e => e.remove());
    return copy.textContent;
}"""


@cache
def anchors(path):
    return set(re.findall(r'\bid="([^"]+)"', path.read_text(encoding="utf-8")))


def is_dead(link):
    parts = urlsplit(link)
    if parts.scheme != "file":
        return False
    path = Path(url2pathname(parts.path))
    if not path.is_file():
        return True
    return bool(parts.fragment) and unquote(parts.fragment) not in anchors(path)


@pytest.mark.parametrize("name", PAGES)
def test_page(browser, site, name):
    with visit(browser, (site / f"{name}.html").as_uri(), width=375) as page:
        page.evaluate(
            "document.querySelectorAll('main details').forEach(d => d.open = 1)"
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= 375

        assert not page.evaluate(CUT_EQUATIONS)
        assert page.locator("mjx-merror, .math:not(:has(mjx-container))").count() == 0
        assert (
            page.locator("mjx-mtext[style*='color: red']").count() == 0
        )  # no such macro
        assert not re.findall(
            r"\\[a-z(\[]+|<<\w+>>|\{\w+\}`|np\.float", page.evaluate(PROSE)
        )

        links = page.eval_on_selector_all("a[href]", "all => all.map(a => a.href)")
        assert links and not [link for link in set(links) if is_dead(link)]
        images = "all => all.map(i => [i.alt, i.naturalWidth])"
        for alt, width in page.eval_on_selector_all("main img", images):
            assert len(alt.split()) >= 6 and width > 0, alt
        for figure in page.locator("figure:not(.experiment-still) img").all():
            assert smallest_text(figure) >= 11, figure.get_attribute("src")

        charts = page.locator(".experiment-live").count()
        assert page.evaluate("'vegaEmbed' in window") == (charts > 0)
        assert f"Version {mlbook.__version__}" in page.inner_text(".bd-footer-content")
        assert not faults_in_both_themes(page)
        assert not page.problems


@pytest.mark.parametrize("width", [320, 375, 640])
def test_no_wording_of_a_heading_or_a_caption_can_widen_the_page(browser, site, width):
    url = (site / "book/models/linear-regression.html").as_uri()
    with visit(browser, url, width=width) as page:
        full_lines = ":is(h1, h2, h3, figcaption p) { text-align: right !important }"
        page.add_style_tag(content=full_lines)
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("width", [375, 1280])
def test_the_frame_that_all_pages_share_is_accessible(browser, site, width):
    url = (site / "book/appendix/notation.html").as_uri()
    with visit(browser, url, width=width) as page:
        assert not faults_in_both_themes(page, "html")


def test_the_check_sees_a_fault_in_one_theme_and_in_one_place(browser, site):
    with visit(browser, (site / "book/appendix/notation.html").as_uri()) as page:
        paragraph = page.locator("article section > p").first
        paragraph.evaluate("p => p.style.color = '#222'")
        faults = faults_in_both_themes(page)
        assert [*faults] == ["dark"] and faults["dark"][0][0] == "color-contrast"


def test_dark_mode_keeps_contrast_and_turns_the_pictures(browser, site):
    url = (site / "book/models/linear-regression.html").as_uri()
    with visit(browser, url, color_scheme="dark") as page:
        page.get_by_role("radio").first.check()
        assert not serious_faults(page)
        for picture in ("figure img", "canvas"):
            look = page.locator(picture).first.evaluate(
                "e => getComputedStyle(e).filter"
            )
            assert "invert" in look


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_has_all_its_parts(site, name):
    html = (site / f"{name}.html").read_text(encoding="utf-8")
    for kind, prefix in [("figure", "fig"), ("experiment", "exp")]:
        ours = {
            entry.name
            for entry in entries(kind)
            if entry.chapter.number == CHAPTERS[name]
        }
        assert ours and set(re.findall(f'id="{prefix}-([^"]+)"', html)) == ours
    assert html.count("<figure") >= 4
    assert 2 <= html.count("book-block book-question") <= 3
    exercises = html.count("book-block book-exercise")
    folds = re.findall(r'<details class="book-(hint|solution)">', html)
    assert exercises >= 4 and folds == ["hint", "solution"] * exercises


@pytest.mark.parametrize("name", [*filter(is_project, PAGES)])
def test_a_project_has_stages_and_counts_from_one(site, name):
    html = (site / f"{name}.html").read_text(encoding="utf-8")
    stages = re.findall(r'<a href="#ex-[^"]+">Stage\s(\d+)</a>', html)
    assert stages == list("12345678"[: len(stages)]) and len(stages) >= 5
    folds = re.findall(r'<details class="book-(hint|solution)">', html)
    assert folds == ["hint", "solution"] * len(stages)
    equations = re.findall(r'class="eqno">\(([\d.]+)\)', html)
    assert equations == [str(n + 1) for n in range(len(equations))]
    assert (
        "<h1>Project: " in html
        and 'class="section-number"'
        not in html.split("<article")[-1].split("</article")[0]
    )


def test_the_phone_menu_opens_and_leads_to_a_chapter(browser, site):
    with visit(browser, (site / "book/index.html").as_uri(), width=375) as page:
        page.locator(".primary-toggle:visible").click()
        page.locator("dialog").get_by_role("link", name="3. Linear regression").click()
        page.wait_for_url("**/linear-regression.html")
        assert "Linear regression" in page.inner_text("article h1")


def test_a_question_is_answered_by_keyboard(browser, site):
    url = (site / "book/models/linear-regression.html").as_uri()
    with visit(browser, url, java_script_enabled=False) as page:
        question = page.locator(".book-question").first
        explanation = question.locator(".book-why:visible")
        assert explanation.count() == 0
        question.get_by_role("radio").first.press("Space")
        assert explanation.inner_text().startswith("Not so.")
        page.keyboard.press("ArrowDown")
        assert explanation.inner_text().startswith("Right.")


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("linear-regression", ["7.07", "10.28", "0.20", "0.19987", "0.20067"]),
        ("shallow-vs-deep", ["161,051", "10,801"]),
    ],
)
def test_headline_numbers_come_from_cells(site, name, numbers):
    source = (ROOT / f"book/models/{name}.md").read_text(encoding="utf-8")
    prose = re.sub(r"(?s)```\{code-cell\}.*?```", "", source)
    html = (site / f"book/models/{name}.html").read_text(encoding="utf-8")
    for number in numbers:
        assert number in html and number not in prose
