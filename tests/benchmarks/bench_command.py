"""``mlbook train`` with its defaults: its time, and chapter 31's transcript of it."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import Row

from mlbook.datasets import state_of_the_union
from needs import ROOT

COMMAND = "mlbook train train.txt --held-out held-out.txt -o speeches"
SCORES = r"Held-out bits per byte: (\S+) \(trigram (\S+)\)"


def rows():
    page = (ROOT / "book/language/language-model.md").read_text(encoding="utf-8")
    corpus = state_of_the_union()
    all_cores = {k: v for k, v in os.environ.items() if not k.endswith("_NUM_THREADS")}
    with TemporaryDirectory() as folder:
        for name, text in [("train", corpus.train), ("held-out", corpus.test)]:
            Path(folder, f"{name}.txt").write_text(text, encoding="utf-8")
        command, start = [sys.executable, "-m", *COMMAND.split()], time.perf_counter()
        said = subprocess.check_output(command, cwd=folder, env=all_cores, text=True)
        seconds = time.perf_counter() - start
    opening = page.partition(f"$ {COMMAND}\n")[2].partition("...")[0]
    assert opening and opening in said, said
    (ours, trigram), printed = (re.search(SCORES, t).groups() for t in (said, page))
    assert trigram == printed[1] and abs(float(ours) - float(printed[0])) < 0.005, said
    note = f"{ours} bits per byte, and the trigram {trigram}"
    yield Row("mlbook train, with its defaults", "budget", seconds, 300, 1, note=note)
