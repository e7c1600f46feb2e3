"""The printed book. `typeset.py` has already refused lost glyphs and overfull lines."""

import io
import re
import shutil
import subprocess
from collections import Counter

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import mlbook.datasets
import mlbook.models
import mlbook.training
import typeset
from needs import ROOT, missing, program
from textbook.contents import chapter_numbers, pages
from textbook.contents import text_of as source_of
from textbook.markup.citations import filed_as
from textbook.markup.terms import definitions
from typeset import handout


@pytest.fixture(scope="module")
def book():
    program("xelatex")
    path = ROOT / "_build/pdf/book.pdf"
    return path if path.exists() else missing("the PDF is not built: run `make pdf`")


@pytest.fixture(scope="module")
def tex(book):
    return (ROOT / "_build/latex/book.tex").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def texts(book):
    """The text of each page."""
    return poppler("pdftotext", "-raw", book, "-").decode().split("\f")[:-1]


@pytest.fixture(scope="module")
def starts(book):
    """The page on which each part, chapter and appendix starts, by its title."""
    reader = PdfReader(book)
    marks = [
        m for top in reader.outline for m in (top if isinstance(top, list) else [top])
    ]
    marks = [mark for mark in marks if not isinstance(mark, list)]
    return {mark.title: reader.get_destination_page_number(mark) for mark in marks}


@pytest.fixture(scope="module")
def fills(book, starts):
    """How far down each page is filled, from the welcome to the end."""
    first, end = starts["Welcome"], len(PdfReader(book).pages)
    data = poppler("pdftoppm", "-gray", "-r", 12, "-f", first + 1, "-l", end, book)
    size = len(data) // (end - first)
    found = {}
    for n, page in enumerate(range(first, end)):
        picture = np.array(Image.open(io.BytesIO(data[n * size : (n + 1) * size])))
        inked = picture[13:129].min(axis=1) < 250  # without the head and the foot
        found[page] = (inked.nonzero()[0].max(initial=0) + 1) / len(inked)
    return found


@pytest.fixture(scope="module")
def index(book):
    """The index, with a line for each entry and its subentries."""
    text = (ROOT / "_build/latex/book.ind").read_text(encoding="utf-8")
    text = re.sub(r"\\(hyperpage|hyperindexformat)", "", text)
    entries = [" ".join(entry.split()) for entry in text.split(r"\item ")[1:]]
    return [entry.split(r" \indexspace")[0] for entry in entries]


def poppler(name, *arguments):
    command = [program(name), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True).stdout


def text_of(pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


def titles_of(bookmarks):
    """One level of an outline. A list in it holds the previous item's children."""
    return [item.title for item in bookmarks if not isinstance(item, list)]


def test_the_front_matter_and_the_parts(book, texts):
    reader = PdfReader(book)
    assert f"Version {mlbook.__version__}" in texts[0]
    assert "Copyright ©" in texts[1] and mlbook.__version__ in texts[1]
    assert texts[2].startswith("Preface") and texts[3].startswith("Contents")
    assert reader.page_labels[1:4] == ["ii", "iii", "iv"]
    assert titles_of(reader.outline) == [
        "Preface",
        "Contents",
        "Welcome",
        "I Models",
        "II Learning from data",
        "III Deep learning",
        "IV In practice",
        "V Language models",
        "Appendices",
    ]
    assert titles_of(reader.outline[-1])[-2:] == ["Bibliography", "Index"]


def test_the_file_says_what_it_is(book):
    reader = PdfReader(book)
    assert reader.metadata.title == "From Lines to Transformers"
    assert reader.metadata.author and reader.metadata.subject
    assert reader.root_object["/Lang"] == "en-GB"


def test_a_parts_page_lists_its_chapters(book, texts, starts):
    page = PdfReader(book).page_labels[starts["Linear regression"]]
    assert f"3 Linear regression {page}\n" in texts[starts["I Models"]]
    assert "Project: Count the regions" in texts[starts["I Models"]]


def test_every_font_is_embedded_and_none_is_type_3(book):
    fonts = poppler("pdffonts", book).decode().splitlines()[2:]
    assert any("DejaVuSans" in font for font in fonts)
    assert [font for font in fonts if font.split()[-5] != "yes"] == []
    assert [font for font in fonts if "Type 3" in font] == []


def test_stills_have_readable_labels(tex):
    boxes = re.findall(r"(?s)\\begin\{bookexperiment\}.*?\\end\{bookexperiment\}", tex)
    assert len(boxes) >= 48
    for box in boxes:
        name = re.search(r"sphinxincludegraphics\{\{(.*?)\}", box)[1]
        xml = poppler(
            "pdftohtml",
            "-xml",
            "-i",
            "-stdout",
            "-zoom",
            3,
            ROOT / f"_build/latex/{name}.pdf",
        ).decode()
        width = int(re.search(r'<page .*?width="(\d+)"', xml)[1])
        scale = min(0.75 / 3, 6.2 * 72 / width)  # as book.sty prints it
        sizes = re.findall(r'<fontspec .*?size="(\d+)"', xml)
        assert scale * min(map(int, sizes)) >= 8, name


def test_a_gesture_is_asked_for_only_on_the_web(tex):
    predictions = re.findall(r"(?s)\\sphinxstylestrong\{Predict\.\}(.*?)\n\n", tex)
    assert len(predictions) == tex.count(r"\begin{bookexperiment}")
    sentences = re.split(r"(?<=[.?])\s+", " ".join(predictions))
    gestures = [
        s for s in sentences if re.search(r"(?i)\b(drag|press|play|click)\b", s)
    ]
    assert [s for s in gestures if not s.strip().startswith("On the web, ")] == []


def test_a_blank_line_of_code_keeps_its_place(book, starts):
    page = starts["Welcome"] + 1
    xml = poppler("pdftotext", "-bbox", "-f", page, "-l", page, book, "-").decode()
    first, second, after_the_gap = (
        float(re.search(rf'yMin="([\d.]+)".*>{word}', xml)[1])
        for word in ("mlbook.models", "mlbook.plotting", "np.linspace")
    )
    assert after_the_gap - second > 1.5 * (second - first) > 0


def test_no_picture_floats_into_a_summary(texts):
    text = "\n".join(texts)
    summaries = re.findall(r"(?ms)^\d+\.\d+ Summary$(.*?)^\d+\.\d+ Exercises$", text)
    assert len(summaries) == len(chapter_numbers(ROOT))
    boxes = r"(?m)^(?:Experiment|Playground)\s\d+\.\d+\s+Live in the web edition"
    assert re.search(boxes, text)
    assert re.findall(boxes, "\n".join(summaries)) == []


def test_no_page_is_nearly_blank_and_few_are_short(fills, starts):
    assert {page + 1: fill for page, fill in fills.items() if fill < 0.15} == {}
    # These may stop where they like.
    ends = {page - 1 for page in starts.values()} | {max(fills)}
    short = [
        page + 1 for page, fill in fills.items() if fill < 0.7 and page not in ends
    ]
    assert len(short) < 0.03 * len(fills), short


def test_an_equation_that_fits_has_one_line(book, texts):
    page = next(n for n, text in enumerate(texts, 1) if "(3.2)" in text)
    text = poppler("pdftotext", "-layout", "-f", page, "-l", page, book, "-").decode()
    (line,) = [line for line in text.splitlines() if re.search(r"  \(3\.2\)$", line)]
    assert line.count("=") == 2


def test_no_line_says_only_passed(texts, starts):
    text = "\n".join(texts[: starts["For teachers"]])  # which shows what verdicts are
    assert re.findall(r"\S+: passed\b.*", text) == []


def test_the_reference_is_short_but_names_everything(texts, starts):
    reference = texts[starts["The package"] : starts["Bibliography"]]
    assert len(reference) <= 16
    lines = "\n".join(reference)
    for module in (mlbook.models, mlbook.training, mlbook.datasets):
        for name in filter(lambda name: not name.isupper(), module.__all__):
            assert re.search(rf"(?m)^{name}\b", lines), name


def test_the_bibliography_is_by_author_and_year(tex):
    items = re.findall(r"\\bibitem\[.*\n\\sphinxAtStartPar\n(.*)", tex)
    works = (ROOT / "book/references.bib").read_text(encoding="utf-8")
    assert len(items) == len(re.findall(r"(?m)^@", works))
    assert all(re.match(r"[^()]+ \(\d{4}[a-z]?\)\. \S", item) for item in items)
    surnames = [filed_as(re.match(r"[^,(]+", item)[0]) for item in items]
    surnames = [name.replace(r"\sphinxhyphen{}", "-").strip() for name in surnames]
    assert surnames == sorted(surnames)


def test_the_sites_bibliography_has_no_numbers_either(site):
    page = (site / "book/appendix/bibliography.html").read_text(encoding="utf-8")
    assert re.search(r'<p class="book-work" id="[^"]+">Prince, S. J. D. \(2023\)', page)
    assert '<span class="label">' not in page


@pytest.mark.parametrize("docname", pages(ROOT))
def test_a_work_named_with_its_year_is_cited(docname):
    prose = re.sub(r"(?ms)^```\{code-cell\}.*?^```$", "", source_of(ROOT, docname))
    assert re.findall(r"(?:[A-Z][a-z]+|et al\.),? \((?:19|20)\d\d\)", prose) == []


def entry(index, name):
    (found,) = [
        line for line in index if re.match(rf"{re.escape(name)}(,| \\sub)", line)
    ]
    return found


def test_the_index_defines_every_term_on_its_page(book, index, texts):
    labels = PdfReader(book).page_labels
    for name in ("dropout", "eigenvalue", "overfitting"):
        page = re.search(r"spxpagem\}\{(\d+)", entry(index, name))[1]
        assert name in texts[labels.index(page)].lower()
    terms = [term for page in chapter_numbers(ROOT) for term in definitions(ROOT, page)]
    heads = Counter(
        re.split(r",| \\subitem", line)[0].replace("’", "'")
        for line in index
        if "pagem" in line
    )
    assert {term: heads[term] for term in terms if heads[term] != 1} == {}


def test_the_index_has_more_than_first_uses(index):
    assert len(re.findall(r"\d+", entry(index, "overfitting"))) >= 4
    assert r"\subitem leaky" in entry(index, "ReLU")
    assert r"\subitem dropout" in entry(index, "regularization")
    assert r"\see{stochastic gradient descent}" in entry(index, "SGD")
    assert r"\seealso{regularization}" in entry(index, "overfitting")
    assert entry(index, "Vaswani, A.") and entry(index, r"\bookcode{attention}")
    assert any(re.match(r"\$\\kappa ?\$.*condition number, ", line) for line in index)


def test_without_solutions_the_book_keeps_its_exercises_and_hints(tex):
    bare = typeset.without_solutions(tex)
    assert "begin{booksolution}" in tex and "begin{booksolution}" not in bare
    assert "Not so." not in bare
    for kind in ("exercise", "question", "hint"):
        assert bare.count(f"begin{{book{kind}}}") == tex.count(f"begin{{book{kind}}}")
    label = r"\\label\{\\detokenize\{(.*?)\}\}|\\label\{(equation.*?)\}"
    gone = {a or b for a, b in {*re.findall(label, tex)} - {*re.findall(label, bare)}}
    assert [name for name in gone if f"{{{name}}}" in bare] == []  # nothing cites them


def test_a_handout_without_solutions(tex, tmp_path, monkeypatch):
    """On the first two chapters, whose links to later ones lead nowhere."""
    junk = shutil.ignore_patterns("book.[!s]*", "book-no-solutions.*")
    shutil.copytree(ROOT / "_build/latex", tmp_path / "latex", ignore=junk)
    start = tex[: tex.index(r"\chapter{Linear regression}")]
    (tmp_path / "latex/book.tex").write_text(start + r"\end{document}", "utf-8")
    monkeypatch.setattr(typeset, "faults", lambda log: [])
    arguments = ["--solutions", "no", "--build", str(tmp_path), "what-is-learning"]
    typeset.main(arguments, standalone_mode=False)
    whole = PdfReader(tmp_path / "pdf/book-no-solutions.pdf")
    assert "without solutions" in text_of(whole.pages[:1])
    assert not (tmp_path / "pdf/book.pdf").exists()  # which the site would offer
    part = PdfReader(tmp_path / "pdf/what-is-learning-no-solutions.pdf")
    assert part.metadata.title.endswith(": What is learning?")
    text = text_of(part.pages)
    assert text.startswith("Chapter 1") and "Hint to Exercise 1.1" in text
    assert not re.search("Solution to|Answer to|answers and solutions", text)


def test_a_handout_is_one_chapter_with_the_books_numbering(book, tmp_path):
    copy = shutil.copy(book, tmp_path / "book.pdf")
    pages = PdfReader(handout(copy, "linear-regression")).pages
    text = text_of(pages)
    assert (
        text.startswith("Chapter 3 Linear regression") and "Chapter 4 Gen" not in text
    )
    for expected in ["(3.2)", "Figure 3.3", "Experiment 3.1", "7.07", "10.28", "0.20"]:
        assert expected in text
    answers = text.index("Hints, answers and solutions")
    assert text.index("Exercise 3.5") < answers < text.index("Solution to Exercise 3.1")
    assert text.index("Question 3.3") < answers < text.index("Not so.")
    assert "\N{MATHEMATICAL BOLD ITALIC PHI SYMBOL}" in text
    assert not any(page.images for page in pages)  # every picture is a vector drawing


@pytest.mark.parametrize(
    ("name", "numbers"),
    [
        ("multivariate", ["20"]),
        ("deep-networks", ["43"]),
        ("shallow-vs-deep", ["471", "161,051", "10,801"]),
        ("after-the-transformer", ["25.1"]),
    ],
)
def test_numbers_reach_the_print(book, tmp_path, name, numbers):
    copy = shutil.copy(book, tmp_path / "book.pdf")
    text = text_of(PdfReader(handout(copy, name)).pages)
    assert all(re.search(rf"\b{number}\b", text) for number in numbers)
    assert "<Figure" not in text and "Appendix A" not in text


def test_a_project_is_unnumbered_and_has_a_handout(book, tmp_path):
    copy = shutil.copy(book, tmp_path / "book.pdf")
    text = text_of(PdfReader(handout(copy, "an-autodiff-engine")).pages)
    assert text.startswith("Project: An autodiff engine")
    assert "(1)" in text and "Solution to Stage 8" in text
    assert "Project: A GPT" not in text
    before = text_of(PdfReader(handout(copy, "shallow-vs-deep")).pages)
    after = text_of(PdfReader(handout(copy, "probability")).pages)
    assert "Stage 1" not in before
    assert after.startswith("Chapter 11") and "(11.1)" in after


def test_the_site_offers_the_pdf(book, site):
    assert (site / "downloads/book.pdf").read_bytes() == book.read_bytes()
    assert "downloads/book.pdf" in (site / "book/index.html").read_text(
        encoding="utf-8"
    )
