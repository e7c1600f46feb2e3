"""The HTML build of a copy of the checkout, on all cores: cold, and after edits."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import psutil
from harness import Row

from needs import ROOT


def build(root):
    """Seconds in all, each chapter's seconds, and the peak memory of all processes."""
    command = [Path(sys.executable).with_name("jupyter-book"), "build", ".", "-q", "-W"]
    variables = os.environ | {"PYTHONPATH": str(root / "code")}
    start, peak = time.perf_counter(), 0
    with (root / ".log").open("w") as log:
        process = psutil.Popen(command, cwd=root, env=variables, stdout=log)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(p.memory_info().rss for p in family))
            time.sleep(0.5)
    assert process.returncode == 0
    ran = re.findall(r"ran (\S+) in ([\d.]+) s", (root / ".log").read_text())
    return time.perf_counter() - start, {k: float(v) for k, v in ran}, peak / 1e9


def printed(root):
    """All that the chapters say and print, as their pages hold it."""
    pages = sorted(root.glob("_build/html/book/**/*.html"))
    article = r'(?s)<article class="bd-article">.*</article>'
    downloads = r'<p class="book-downloads">.*?</p>'
    return {
        page.name: re.sub(downloads, "", re.search(article, page.read_text("utf-8"))[0])
        for page in pages
    }


def rows():
    with TemporaryDirectory() as folder:
        root = Path(folder, "book")
        shutil.copytree(
            ROOT, root, ignore=shutil.ignore_patterns(".*", "_build", "node_modules")
        )
        packages = "book/_scripts/node_modules"  # downloads are not the build's time
        (root / packages).symlink_to(ROOT / packages)
        cold, chapters, peak = build(root)
        ours, theirs = printed(root), printed(ROOT)
        differing = [name for name in ours if ours[name] != theirs[name]]

        for made in ("html", ".doctrees"):
            shutil.rmtree(root / "_build" / made)
        sphinx, _, _ = build(root)

        with (root / "book/models/generalization.md").open("a") as page:
            page.write("\nOne more sentence.\n")
        edited, again, _ = build(root)

        figures = root / "code/mlbook/chapters/generalization/figures.py"
        with figures.open("a") as module:
            module.write("EDITED = True\n")
        redrawn, rerun, _ = build(root)

    start = time.perf_counter()
    alone = {k: v for k, v in os.environ.items() if k != "TQDM_DISABLE"}
    subprocess.run(
        ["make", "check"], cwd=ROOT, env=alone, check=True, capture_output=True
    )
    checked = time.perf_counter() - start

    total = sum(chapters.values())
    peer = f"0.6 × {total:.0f} s of chapters + {sphinx:.0f} s of Sphinx"
    note = f"pages unlike the checkout's own build: {', '.join(differing) or 'none'}"
    yield Row("Cold build", peer, cold, 0.6 * total + sphinx, 1, note)
    yield Row("Cold build", "budget", cold, 17 * 60, 1)
    yield Row("Cold build, memory", "budget", peak, 4, 1, unit="GB")
    yield Row(
        "Build after a prose edit", "budget", edited, 30, 1, f"{len(again)} rerun"
    )
    note = f"reran {', '.join(rerun)}"
    peer = "that chapter + 30 s"
    budget = chapters["book/models/generalization"] + 30
    yield Row("Build after a figure's edit", peer, redrawn, budget, 1, note)
    yield Row("make check", "budget", checked, 120, 1)
    later = [s for name, s in chapters.items() if re.search("practice|language/", name)]
    yield Row("Chapters 26 to 33, on average", "budget", fmean(later), 75, 1)
    for name, seconds in chapters.items():
        budget = 30 if "projects" in name else 150
        if seconds > budget / 5:
            yield Row(f"Page {Path(name).name}", "budget", seconds, budget, 1)
