"""What stops the PDF, and how that is said."""

import pytest
from click.testing import CliRunner
from pybtex.database import parse_string

import typeset
from textbook.equations import for_the_page
from textbook.markup.citations import Entries
from textbook.pdf.wording import for_paper


@pytest.mark.parametrize(
    ("line", "is_fault"),
    [
        ("Missing character: There is no φ in font texgyrepagella!", True),
        ("LaTeX Warning: Hyper reference `fig-x' on page 3 undefined on line 9.", True),
        (r"Overfull \hbox (31.5pt too wide) in paragraph at lines 4--5", True),
        (
            r"Overfull \vbox (12.0pt too high) has occurred while \output is active",
            True,
        ),
        (r"Overfull \hbox (1.5pt too wide) in paragraph at lines 4--5", False),
        (r"Underfull \hbox (badness 10000) in paragraph at lines 4--5", False),
    ],
)
def test_faults_in_the_log(line, is_fault):
    assert len(typeset.faults(f"This is XeTeX\n{line}\n[12]\n")) == is_fault


def test_without_tex_it_says_what_to_install(tmp_path):
    done = CliRunner().invoke(typeset.main, ["--check"], env={"PATH": str(tmp_path)})
    assert done.exit_code == 1 and "texlive-xetex" in done.output


def test_an_unknown_handout_lists_the_chapters(monkeypatch):
    monkeypatch.setattr(typeset.shutil, "which", lambda program: program)
    done = CliRunner().invoke(typeset.main, ["--check", "shallow"])
    assert done.exit_code == 1 and "shallow-networks" in done.output


def test_solutions_are_yes_or_no():
    done = CliRunner().invoke(typeset.main, ["--check", "--solutions", "some"])
    assert done.exit_code == 2 and "--solutions" in done.output


@pytest.mark.parametrize(
    ("predict", "printed"),
    [
        ("Where will it go? Drag the dot, and\npress Play.", "Where will it go?"),
        ("Which? Try both. Then raise $K$. A bar is 5.", "Which? A bar is 5."),
        ("Press play. What moves?", "On the web, press play. What moves?"),
        ("Which? Try it. Then add one. Why?", "Which? Then add one. Why?"),
        ("Look at each. Then choose one.", "Look at each. Then choose one."),
        ("Is it compressed? It is displayed.", "Is it compressed? It is displayed."),
    ],
)
def test_a_prediction_on_paper_keeps_its_questions_and_facts(predict, printed):
    assert for_paper(predict) == printed


def aligned(rows):
    return rf"\begin{{aligned}}{rows}\end{{aligned}}"


@pytest.mark.parametrize(
    ("rows", "fewer"),
    [
        (r"a &= b \\ &= c .", "a &= b = c ."),
        (r"&a \\ &\quad = b + {} \\ & c", "&a = b +  c"),
        (r"a &= b \\ &+ c , \\ d &= e", r"a &= b + c , \\ d &= e"),
        (
            r"a &= b \\ &= \begin{bmatrix} 1 & 2 \\ -3 & 4 \end{bmatrix}",
            r"a &= b = \begin{bmatrix} 1 & 2 \\ -3 & 4 \end{bmatrix}",
        ),
    ],
)
def test_a_broken_equation_is_offered_in_fewer_lines(rows, fewer):
    assert for_the_page(aligned(rows)).startswith(rf"\bookfit{{{aligned(fewer)}}}")


@pytest.mark.parametrize("rows", [r"a &= b , \\ c &= d", r"a &= b \\ -c &= d"])
def test_a_system_of_equations_keeps_its_lines(rows):
    assert for_the_page(aligned(rows)) == aligned(rows)


def test_works_that_would_be_cited_alike_get_letters():
    works = parse_string(
        """@misc{b, author = {He, K.}, title = {Why?}, year = {2015}}
        @book{a, author = {He, K.}, title = {How}, year = {2015}}
        @misc{c, author = {Émile, A. and Zhu, B.}, title = {So}, year = {2015}}""",
        "bibtex",
    )
    for _ in range(2):  # a second build meets the same entries
        entries = Entries().format_entries(works.entries.values())
        assert [str(entry.text) for entry in entries] == [
            "Émile, A. and Zhu, B. (2015). So.",
            "He, K. (2015a). How.",
            "He, K. (2015b). Why?",
        ]
