"""Rearranges the book for print: parts, the welcome, and answers after each chapter."""

import shutil
from pathlib import Path
from typing import Any

import matplotlib
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform

from textbook.contents import is_project, top_section
from textbook.equations import join_equations
from textbook.markup.blocks import block
from textbook.markup.exercises import blocks_of
from textbook.markup.questions import choice
from textbook.pdf.breaks import guide_page_breaks, keep_the_tail
from textbook.pdf.index import Index
from textbook.pdf.raw import inline_latex, latex, put_before
from textbook.pdf.reference import shorten_the_reference
from textbook.read.cells import visible_cells

FOLDED_IN = "book/appendix/your-work"  # about the web edition: a section of the welcome
REFERENCE, LEDGER = "book/appendix/api", "book/appendix/numbers"
# typeset.py leaves out what is between these, for a book without solutions.
SOLUTIONS_BEGIN, SOLUTIONS_END = "% solutions begin", "% solutions end"


class PrintLayout(SphinxPostTransform):
    builders = ("latex",)
    default_priority = 450  # after references are resolved and {only} is applied

    def run(self, **kwargs: Any) -> None:
        book = self.document
        pages = {page["docname"]: page for page in book.findall(addnodes.start_of_file)}
        Index(book, self.env).write()
        shorten_the_reference(pages[REFERENCE])
        give_pages(pages[LEDGER])
        drop_verdicts(book)
        for name, page in pages.items():
            if blocks_of("solution", page):
                move_answers_to_the_end(top_section(page))
            elif name not in (FOLDED_IN, REFERENCE):
                keep_the_tail(top_section(page))
        for glossary in list(book.findall(addnodes.glossary)):
            ends = [latex(rf"\{end}{{bookglossary}}") for end in ("begin", "end")]
            glossary[:] = [ends[0], *glossary.children, ends[1]]
        size_quick_pictures(book)
        drop_blank_lines(book)
        align_columns(book)
        join_equations(book)
        guide_page_breaks(book)
        self.make_parts(pages[FOLDED_IN])

    def make_parts(self, folded_in: addnodes.start_of_file) -> None:
        """Otherwise the welcome page loses its heading, and there are no parts."""
        book = top_section(self.document)
        parts = [
            node
            for node in self.document.findall(nodes.compound)
            if "toctree-wrapper" in node["classes"]
        ]
        for part in parts:
            part.parent.remove(part)
        folded_in.parent.remove(folded_in)
        welcome = nodes.section("", nodes.title("", "Welcome"), *book[1:], folded_in)
        keep_the_tail(welcome)
        book[1:] = [latex(r"\bookwelcome"), welcome]
        subtrees = self.config.external_site_map.root.subtrees
        for n, (part, subtree) in enumerate(zip(parts, subtrees, strict=True)):
            title = subtree.caption.split(". ")[-1]  # LaTeX adds "Part I" itself
            if is_project(subtree.files()[0]):  # it closes the part before it
                for page in list(part.findall(addnodes.start_of_file)):
                    page.insert(0, latex(r"\bookproject"))
                book += part
            elif subtree.numbered:
                lines = [*part_contents(part), *project_lines(parts[n + 1 : n + 2])]
                book += [latex(rf"\bookpart{{{title}}}"), *lines, part]
            else:
                book += [latex(rf"\bookappendices{{{title}}}"), part]


def part_contents(part: nodes.compound) -> list[nodes.Node]:
    """A part's page lists its chapters, and the sections of each."""
    closing = ("Summary", "Questions", "Exercises")
    lines: list[nodes.Node] = []
    for page in part.findall(addnodes.start_of_file):
        chapter = top_section(page)
        sections = [s[0].astext() for s in chapter if isinstance(s, nodes.section)]
        about = "\N{NBSP}· ".join(title for title in sections if title not in closing)
        label = f"{page['docname']}:{chapter['ids'][0]}"
        start = inline_latex(rf"\bookpartline{{\detokenize{{{label}}}}}{{")
        words = [nodes.Text(chapter[0].astext()), inline_latex("}{"), nodes.Text(about)]
        lines.append(nodes.paragraph("", "", start, *words, inline_latex("}")))
    return lines


def project_lines(parts: list[nodes.compound]) -> list[nodes.Node]:
    """It ends with the part's project."""
    lines: list[nodes.Node] = []
    for page in (p for part in parts for p in part.findall(addnodes.start_of_file)):
        if is_project(page["docname"]):
            project = top_section(page)
            label = f"{page['docname']}:{project['ids'][0]}"
            start = inline_latex(rf"\bookpartproject{{\detokenize{{{label}}}}}{{")
            title = nodes.Text(project[0].astext())
            lines.append(nodes.paragraph("", "", start, title, inline_latex("}")))
    return lines


def give_pages(ledger: addnodes.start_of_file) -> None:
    """A link is no use on paper, so each row gives the page of its passage."""
    for link in list(ledger.findall(nodes.reference)):
        if "#number-" in link.get("refuri", ""):
            label = link["refuri"].removeprefix("%").replace("#", ":")
            page = inline_latex(rf" (p.~\pageref{{\detokenize{{{label}}}}})")
            link.parent.insert(link.parent.index(link) + 1, page)


def drop_verdicts(book: nodes.document) -> None:
    """A solution that does not pass stops the build, so there is no need to say so."""
    for solution in blocks_of("solution", book):
        for cell in visible_cells(solution):
            names = tuple(f"{found['exercise']}: passed" for found in cell["verdicts"])
            for output in list(cell.findall(nodes.literal_block))[1:]:
                if output.astext().startswith(names):
                    output.parent.remove(output)
            if not cell[-1].children:
                del cell[-1]


def move_answers_to_the_end(chapter: nodes.section) -> None:
    answers = []
    hints: list[block] = []
    solutions: list[block] = []
    for question in blocks_of("question", chapter):
        answer = block(kind="solution", title=f"Answer to {question['title']}")
        for option in question.findall(choice):
            answer += choice("", option.pop(), letter=option["letter"])
        answers.append(answer)
    for exercise in blocks_of("exercise", chapter):
        for kind, pile in [("hint", hints), ("solution", solutions)]:
            for fold in blocks_of(kind, exercise):
                exercise.remove(fold)
                fold["title"] += f" to {exercise['title']}"
                pile.append(fold)
    first, second = (
        nodes.Element("", *hints),
        nodes.Element("", *answers, *solutions),
    )
    keep_the_tail(first, "bookhinttail")
    keep_the_tail(second)
    chapter += [latex(r"\booksolutions"), *first.children, latex(SOLUTIONS_BEGIN)]
    chapter += [*second.children, latex(SOLUTIONS_END)]


def size_quick_pictures(book: nodes.document) -> None:
    """They are drawn in a screen's pixels, of which 13 make a line of small print."""
    for image in list(book.findall(nodes.image)):
        if "quick" in image["classes"]:
            image["scale"] = 66
            if not isinstance(image.parent, nodes.paragraph):  # a cell's output
                put_before(image, r"\begin{bookpicture}")
                end = latex(r"\end{bookpicture}")
                image.parent.insert(image.parent.index(image) + 1, end)


def drop_blank_lines(book: nodes.document) -> None:
    """The paragraph in an empty cell would double the height of its row."""
    for cell in book.findall(nodes.entry):
        cell[:] = [p for p in cell.children if isinstance(p, nodes.Element) and len(p)]


def align_columns(book: nodes.document) -> None:
    """Markdown's ``--:`` gives a class, which Sphinx's LaTeX ignores."""
    for table in list(book.findall(nodes.table)):
        heads = next(table.findall(nodes.row)).findall(nodes.entry)
        spec = "".join("R" if "text-right" in h["classes"] else "T" for h in heads)
        if "R" in spec:
            columns = addnodes.tabular_col_spec(spec=spec)
            table.parent.insert(table.parent.index(table), columns)


def copy_fonts(app: Sphinx) -> None:
    """Code is set in DejaVu Sans Mono, which has Greek and comes with matplotlib."""
    if app.builder.format == "latex":
        fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")
        for font in fonts.glob("DejaVuSansMono*.ttf"):
            shutil.copy(font, app.outdir)
