"""The book's one Sphinx extension. `setup` shows the steps of a build, in order.

Handlers of one event run in the order in which they are connected here. `EARLY` and
`LATE` put one before or after the handlers of Sphinx and of the other extensions.
"""

from sphinx.application import Sphinx

from textbook import contents, equations, faults, missing
from textbook.html import (
    downloads,
    frame,
    names,
    notebooks,
    phones,
    punctuation,
    rewriting,
    scripts,
    search,
)
from textbook.live import cells as live_cells
from textbook.live import playgrounds, runtime
from textbook.markup import (
    api,
    blocks,
    citations,
    exercises,
    ledger,
    listings,
    pictures,
    questions,
    showcase,
    terms,
)
from textbook.pdf import printing
from textbook.read import cells, inserts, rereading
from textbook.run import cache, execution, glossary, index, preview, sources
from textbook.slides import site as slides

EARLY, LATE = 100, 900


def setup(app: Sphinx) -> None:
    faults.watch(app)
    run(app)
    read(app)
    mark_up(app)
    write_html(app)
    help_to_find(app)
    add_python(app)
    write_latex(app)
    app.connect("build-finished", rereading.finish, LATE)
    app.connect("build-finished", rewriting.finish, LATE)
    add_slides(app)  # after those: a faulty deck is no reason to reread the book
    app.connect("build-finished", missing.report, LATE)


def run(app: Sphinx) -> None:
    app.connect("config-inited", index.write_index)
    app.connect("config-inited", glossary.write_glossary)
    app.connect("config-inited", cache.choose_folder)
    app.connect("env-before-read-docs", execution.run_chapters)
    app.connect("missing-reference", missing.leave_unlinked, LATE)
    if preview.CHAPTER is not None:
        app.connect("config-inited", preview.check_the_name)
        app.connect("missing-reference", preview.leave_unlinked, LATE)
        app.connect("build-finished", preview.show_address)


def read(app: Sphinx) -> None:
    app.connect("env-get-outdated", rereading.outdated)
    app.connect("env-before-read-docs", rereading.forget, LATE)
    app.connect("source-read", sources.prepare, EARLY)
    app.connect("source-read", rereading.note_what_was_read)
    app.connect("source-read", cells.load_cells)
    app.connect("source-read", inserts.insert_values)
    app.connect("doctree-read", cells.annotate_cells, EARLY)


def mark_up(app: Sphinx) -> None:
    app.add_role("ch", contents.ChapterRole())
    app.add_role("new", terms.NewTerm())
    citations.register_styles()
    app.add_post_transform(citations.Unlabelled)
    app.add_directive("terms", terms.Terms)
    app.add_directive("book-glossary", terms.Glossary)
    app.add_directive("source", listings.Source)
    app.add_directive("misreading", blocks.Misreading)
    app.add_directive("plot", pictures.Plot)
    app.add_directive("experiment", pictures.Experiment)
    app.add_directive("question", questions.Question)
    app.add_directive("exercise", exercises.Exercise)
    app.add_directive("hint", exercises.Fold, override=True)
    app.add_directive("solution", exercises.Fold)
    app.connect("doctree-read", exercises.assemble_exercises, EARLY)
    app.connect("env-get-updated", contents.number_within_pages, LATE)
    app.add_node(
        blocks.block,
        html=(blocks.open_html, blocks.close_html),
        latex=(blocks.open_latex, blocks.close_latex),
    )
    app.add_node(
        questions.choice,
        html=(questions.write_html, None),
        latex=(questions.open_latex, questions.close_latex),
    )


def write_html(app: Sphinx) -> None:
    app.connect("config-inited", frame.show_version)
    app.connect("builder-inited", scripts.copy_scripts)
    app.connect("builder-inited", downloads.gather)
    app.connect("doctree-read", frame.list_the_index, EARLY)
    app.connect("env-get-updated", rewriting.pages_to_write, LATE)  # after numbering
    app.connect("doctree-resolved", notebooks.write_notebook)
    app.connect("doctree-resolved", downloads.add_links)
    app.connect("build-finished", downloads.wrap_notebooks)
    app.connect("html-page-context", scripts.add_scripts)
    app.connect("html-page-context", phones.offer_narrow_forms)
    app.connect("html-page-context", equations.offer_shorter_forms)
    app.connect("html-page-context", punctuation.keep_with_formulas)


def help_to_find(app: Sphinx) -> None:
    app.add_directive("showcase", showcase.Showcase)
    app.add_role("claim", ledger.ClaimRole())
    app.connect("doctree-read", ledger.mark_passages)
    app.connect("warn-missing-reference", ledger.explain, EARLY)
    app.add_directive("api", api.Api)
    app.connect("autodoc-skip-member", api.skip_bare_fields)
    app.connect("html-page-context", names.link_names)
    app.connect("builder-inited", search.replace_sphinxs)
    app.connect("html-page-context", search.save_part)
    app.connect("html-collect-pages", search.write_page)
    app.connect("html-page-context", search.add_scripts)


def add_python(app: Sphinx) -> None:
    app.add_directive("playground", playgrounds.Playground)
    app.add_directive("progress", live_cells.Progress)
    app.connect("builder-inited", runtime.write_runtime)
    app.connect("doctree-read", live_cells.describe_cells)
    app.connect("doctree-resolved", live_cells.mark_cells)
    app.connect("doctree-resolved", live_cells.link_to_work)
    app.connect("doctree-resolved", live_cells.list_exercises)
    app.connect("html-page-context", runtime.add_script)


def add_slides(app: Sphinx) -> None:
    app.add_directive("decks", slides.DeckList)
    app.connect("env-get-updated", slides.pages_to_relink)
    app.connect("doctree-resolved", slides.add_links)
    app.connect("build-finished", slides.write_decks, LATE)


def write_latex(app: Sphinx) -> None:
    app.connect("builder-inited", printing.copy_fonts)
    app.add_post_transform(printing.PrintLayout)
