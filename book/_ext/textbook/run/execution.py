"""Runs the chapters in parallel before Sphinx reads them, and caches their outputs.

MyST-NB would run them one at a time. This way, it finds every page already run.
"""

import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any

from myst_nb.core.read import read_myst_markdown_notebook
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment

from textbook.contents import pages
from textbook.missing import UNRUN
from textbook.run.cache import KERNEL_SETUP, cached_run, store
from textbook.run.fetching import fetch_weights
from textbook.run.sources import prepared

PRODUCT = "application/vnd.mlbook+json"
# One thread a chapter: chapters share the cores, and sums keep one order of terms.
KERNEL_VARIABLES = {
    **dict.fromkeys(
        ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"
    ),
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    # A download must leave no trace in a page, and stderr would fail the build.
    "TQDM_DISABLE": "1",
    "HF_HUB_DISABLE_PROGRESS_BARS": "1",
    "HF_HUB_VERBOSITY": "error",
    "PYTHONWARNINGS": "ignore:IProgress not found",
}


def read_notebook(text: str) -> NotebookNode | None:
    """The cells of a page's source, or None if the page has no code to run."""
    return read_myst_markdown_notebook(text) if "```{code-cell}" in text else None


def products(cell: NotebookNode) -> list[dict[str, Any]]:
    """The values, pictures and verdicts that `kernel_setup` left in a cell's output."""
    bundles = (output.get("data", {}) for output in cell.outputs)
    return [bundle[PRODUCT] for bundle in bundles if PRODUCT in bundle]


def run(notebook: NotebookNode, timeout: int) -> float:
    """Fill in the notebook's outputs, and return the seconds that it took."""
    start = time.perf_counter()
    notebook.cells.insert(0, new_code_cell(KERNEL_SETUP.read_text(encoding="utf-8")))
    client = NotebookClient(
        notebook,
        timeout=timeout,
        startup_timeout=300,
        record_timing=False,
        coalesce_streams=True,
        extra_arguments=["--HistoryManager.enabled=False", "--log-level=ERROR"],
    )
    client.execute(env=os.environ | KERNEL_VARIABLES)
    del notebook.cells[0]
    return time.perf_counter() - start


def kernels_at_once() -> int:
    """A kernel for each core, up to eight, with enough open files for their sockets."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < 1024:  # macOS starts at 256
            wanted = 1024 if most == resource.RLIM_INFINITY else min(most, 1024)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return min(os.cpu_count() or 1, 8)


def run_chapters(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    waiting = {}
    for docname in docnames:
        notebook = read_notebook(prepared(app.srcdir, docname))
        if notebook is not None and cached_run(app, notebook) is None:
            fetch_weights(notebook)
            waiting[docname] = notebook

    # Later chapters train for longer. Starting them first lets the cores end together.
    order = [name for name in reversed(pages(app.srcdir)) if name in waiting]
    order += waiting.keys() - order
    if order:
        print(f"Running {len(order)} of the book's pages", flush=True)
    timeout = app.config.nb_execution_timeout
    failed = []
    pool = ThreadPoolExecutor(kernels_at_once())
    try:
        jobs = {pool.submit(run, waiting[name], timeout): name for name in order}
        for done, job in enumerate(as_completed(jobs), start=1):
            name = jobs[job]
            try:
                seconds = job.result()
            except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
                if getattr(error, "ename", "") == "DownloadError":
                    print(f"[{done}/{len(jobs)}] left out {name}", flush=True)
                    UNRUN.add(name)
                else:
                    print(f"[{done}/{len(jobs)}] FAILED {name}\n{error}", flush=True)
                    failed.append(name)
                continue
            store(app, name, waiting[name], seconds)
            print(f"[{done}/{len(jobs)}] ran {name} in {seconds:.1f} s", flush=True)
    finally:
        pool.shutdown(cancel_futures=True)
    if failed:
        raise SystemExit(f"A cell failed in {', '.join(failed)}: see above.")
