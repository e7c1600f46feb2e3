"""Cuts a chapter's figures, equations and the rest out of its built page."""

import posixpath
import re
from copy import copy
from dataclasses import dataclass
from html import escape
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag

from textbook.slides import names
from textbook.slides.listings import bare, highlighted, listing
from textbook.slides.source import DeckError, Reference

SELECTORS = {
    "figure": "#fig-{}",
    "experiment": "#exp-{}",
    "playground": "#play-{}",
    "exercise": "#ex-{}",
    "equation": "#equation-eq-{}",
    "summary": "section:is(#summary, :has(> #summary)) > ul",
    "cell": "div.cell",
    "code": "div.cell",
    "output": "div.cell",
    "question": ".book-question",
    "misreading": ".book-misreading",
    "table": "table.table",
}
# On the page, an equation ends with its sentence's comma or full stop.
LAST_STOP = re.compile(r"(?<!\\right)(?<!\\)[.,](?=(\s|\\end\{\w+\})*\\\])")


@dataclass(frozen=True)
class Exhibit:
    html: str
    label: str = ""  # its number in the book, for the slide's footer
    notes: str = ""  # what the book says of it, for the speaker


def inside(tag: Tag, selector: str) -> str:
    return "".join(found.decode_contents() for found in tag.select(selector))


def whole(tag: Tag, selector: str) -> str:
    return "".join(map(str, tag.select(selector)))


def text(tag: Tag, selector: str) -> str:
    return "".join(found.get_text() for found in tag.select(selector)).strip()


class Material:
    """One chapter: its source, where names are looked up, and its page as built."""

    def __init__(self, docname: str, source: str, page: str) -> None:
        self.docname, self.source = docname, source
        self.page = BeautifulSoup(page, "html.parser").select("article.bd-article")[0]

    def exhibit(self, reference: Reference) -> Exhibit:
        names.check(reference, self.source)
        if reference.kind == "listing":
            return Exhibit(highlighted(listing(reference, self.source)))
        tag = self.for_slides(self.find(reference))
        if reference.kind in ("cell", "code", "output"):
            return cell(tag, reference)
        shape = SHAPES.get(reference.kind)
        return shape(tag) if shape else Exhibit(str(tag))

    def find(self, reference: Reference) -> Tag:
        found = list(self.page.select(SELECTORS[reference.kind].format(reference.name)))
        place = names.Place(0, 1)
        if (
            reference.kind == "table"
        ):  # a cell may have made others, so they are counted
            found = [table for table in found if holds(table, reference.name)]
        elif reference.kind in names.QUOTED:
            place = names.place_of(reference, self.source)
        if len(found) != place.count:
            raise DeckError(f"the built page has {len(found)} such, not {place.count}")
        return found[place.index]

    def for_slides(self, original: Tag) -> Tag:
        """A copy whose addresses work from the folder of slides."""
        tag = copy(original)
        for mark in tag.select(".headerlink"):
            mark.decompose()
        for key in ("src", "href"):
            for link in tag.select(f"[{key}]"):
                address = str(link[key])
                if address.startswith("#"):
                    link[key] = f"../{self.docname}.html{address}"
                elif not urlsplit(address).scheme:
                    folder = posixpath.dirname(self.docname)
                    link[key] = posixpath.normpath(f"../{folder}/{address}")
        return tag


def holds(table: Tag, phrase: str) -> bool:
    return names.squeezed(phrase) in names.squeezed(table.get_text())


def figure(tag: Tag) -> Exhibit:
    image, label = tag.select("img")[0], text(tag, ".caption-number")
    html = f'<img src="{image["src"]}" alt="{escape(str(image["alt"]))}">'
    return Exhibit(html, label, f"<p>{label}: {inside(tag, '.caption-text')}</p>")


def equation(tag: Tag) -> Exhibit:
    number = tag.select(".eqno")[0].extract().get_text()
    as_written = (tag.select(".book-form") or [tag])[-1]
    tex = LAST_STOP.sub("", as_written.decode_contents())
    return Exhibit(f'<div class="math">{tex}</div>', f"Equation {number}")


def experiment(tag: Tag) -> Exhibit:
    parts = whole(tag, "script") + whole(tag, ".experiment-still img").join(
        ['<div class="experiment-still">', "</div>"]
    )
    notes = whole(tag, ":scope > p:not(.book-title)")
    notes += f"<p><b>What to notice.</b></p>{whole(tag, '.book-notice > p')}"
    html = f'<div id="{tag["id"]}">{parts}</div>'
    return Exhibit(html, text(tag, ".book-title"), notes)


def playground(tag: Tag) -> Exhibit:
    html = f"<div>{whole(tag, '.playground, .playground-panels')}</div>"
    return Exhibit(html, text(tag, ".book-title"), inside(tag, ".playground-task"))


def question(tag: Tag) -> Exhibit:
    """The options, and on a click the right one with its reason."""
    options, reasons = [], []
    for option in tag.select(".book-option"):
        option.select(".visually-hidden")[0].decompose()
        is_right = "book-right" in option["class"]
        start = '<li class="right">' if is_right else "<li>"
        options.append(f"{start}{inside(option, 'label > span')}</li>")
        reasons.append(f"<li>{inside(option, '.book-why')}</li>")
    why = tag.select(".book-right .book-why")[0]
    why.select("strong")[0].decompose()
    html = whole(tag, ":scope > :not(.book-title, [role=radiogroup])")
    html += f'<ol type="a">{"".join(options)}</ol>'
    html += f'<p class="fragment answer">{why.decode_contents()}</p>'
    notes = f'<ol type="a">{"".join(reasons)}</ol>'
    return Exhibit(html, text(tag, ".book-title"), notes)


def exercise(tag: Tag) -> Exhibit:
    html = whole(tag, ":scope > :not(.book-title, .cell, details)")
    notes = f"<p><b>Solution.</b></p>{whole(tag, '.book-solution > p')}"
    return Exhibit(html, text(tag, ".book-title"), notes)


def misreading(tag: Tag) -> Exhibit:
    return Exhibit(whole(tag, ":scope > :not(.book-title)"))


def cell(tag: Tag, reference: Reference) -> Exhibit:
    span = reference.name if names.SPAN in reference.name else ""
    code = highlighted(bare(text(tag, ".cell_input pre"), span))
    output = whole(tag, ".cell_output :is(pre, img, table)")
    if reference.kind == "output" and not output:
        raise DeckError("this cell shows nothing")
    output = f'<div class="printed">{output}</div>' if output else ""
    return Exhibit(
        {"cell": code + output, "code": code, "output": output}[reference.kind]
    )


SHAPES = {
    shape.__name__: shape
    for shape in (
        figure,
        equation,
        experiment,
        playground,
        question,
        exercise,
        misreading,
    )
}
