"""Runs in every chapter's kernel before its first cell. Not a Sphinx extension.

It defines `keep`, and makes figures, experiments and checks leave their results in
the cell's output under one media type, where the extensions pick them up.
"""

from typing import Any


def keep(**values: str | int) -> None:
    """Make each value available to the page's text as ``<<name>>``."""
    import numbers

    from IPython.display import display

    for name, value in values.items():
        if not isinstance(value, str | numbers.Integral):
            raise TypeError(f"Say how to print {name}, as in f'{{{name}:.2f}}'.")
    texts = {k: v if isinstance(v, str) else f"{v:,}" for k, v in values.items()}
    display({"application/vnd.mlbook+json": {"values": texts}}, raw=True)


def _register_formats() -> None:
    import io
    from base64 import b64encode

    from IPython import get_ipython
    from IPython.core.formatters import JSONFormatter

    def figure(fig: Any) -> dict[str, Any]:
        from mlbook.figures.narrowing import for_a_phone
        from mlbook.figures.style import save

        def saved(fig: Any, kind: str) -> str:
            file, dpi = io.BytesIO(), 110 if kind == "png" else 250
            stamp = {"png": "Software", "svg": "Date", "pdf": "CreationDate"}[kind]
            save(fig, file, kind, dpi=dpi, metadata={stamp: None})
            fig.set_layout_engine(None)  # one layout serves every kind
            return b64encode(file.getvalue()).decode()

        inches = fig.get_figwidth()
        files = {kind: saved(fig, kind) for kind in ("png", "svg", "pdf")}
        if narrow := for_a_phone(fig):
            files["narrow"] = saved(narrow, "svg")
        return {"name": fig.get_label(), "files": files, "inches": inches}

    def chart(made: Any) -> dict[str, Any]:
        import json

        from mlbook.experiments.export import specification, still

        spec = specification(made)
        files = {k: b64encode(still(spec, k)).decode() for k in ("png", "pdf")}
        text = json.dumps(spec, allow_nan=False)  # as text, the cache leaves it alone
        return {"name": spec["usermeta"]["name"], "files": files, "spec": text}

    def printable(picture: Any) -> bytes:
        from vl_convert import svg_to_pdf

        return svg_to_pdf(picture._repr_svg_())

    def result(found: Any) -> dict[str, Any]:
        return {"exercise": found.name, "status": found.status}

    shell = get_ipython()
    display = shell.display_formatter
    ours = JSONFormatter(parent=display, print_method="_repr_for_the_book_")
    ours.for_type_by_name("matplotlib.figure", "Figure", figure)
    ours.for_type_by_name("mlbook.exercises.result", "Result", result)
    ours.for_type_by_name("altair.vegalite.v6.api", "ConcatChart", chart)
    display.formatters["application/vnd.mlbook+json"] = ours
    quick = ("mlbook.plotting.picture", "Picture")
    display.formatters["application/pdf"].for_type_by_name(*quick, printable)
    drawn = ["image/svg+xml", "application/pdf", "application/vnd.mlbook+json"]
    display.active_types = ["text/plain", "text/html", *drawn]
    # Altair's own display, and its repr, would check and serialize the chart again.
    names = ("altair.vegalite.v6.api", "ConcatChart")
    display.mimebundle_formatter.for_type_by_name(*names, lambda made: {})
    plain = display.formatters["text/plain"]
    plain.for_type_by_name(*names, lambda made, printer, cycle: printer.text("chart"))


def _start_and_end_sooner() -> None:
    import atexit
    import gc
    import sys

    # Altair's jsonschema imports this parser of addresses if it can, in over a second.
    sys.modules["rfc3987_syntax"] = None  # type: ignore[assignment]
    atexit.register(gc.freeze)  # or Python spends two more on freeing its modules


_register_formats()
_start_and_end_sooner()
