"""The runs of the chapter on assistants, for what is not given the page's own."""

from contextlib import redirect_stdout
from functools import cache
from typing import Any

import numpy as np

from mlbook._checks import Array
from mlbook.chapters.assistants.searching import search_engine
from mlbook.datasets import glossary, glossary_quiz, phrase_book

SEEDS = (0, 1, 2)
RANKS = (1, 2, 4, 8, 16)
BETAS = (0.1, 0.3, 1)
SYSTEM = "Be helpful."


@cache
def trained_writer() -> Any:
    """The chapter's small Llama."""
    from mlbook.chapters.assistants.writing import train_writer
    from mlbook.pytorch import seeded

    with seeded(0), redirect_stdout(None):
        return train_writer(phrase_book())


@cache
def rank_sweep(writer: Any) -> dict[int | None, tuple[int, Array]]:
    """By rank, with None for no LoRA: the parameters trained, and each seed's loss."""
    from mlbook.chapters.assistants.writing import adapt, backwards
    from mlbook.pytorch import seeded

    data, results = backwards(phrase_book()), {}
    with seeded(0):
        for rank in (*RANKS, None):
            counts, losses = np.array([adapt(writer, data, rank, s) for s in SEEDS]).T
            results[rank] = int(counts[0]), losses
    return results


@cache
def preference_sweep(writer: Any) -> dict[float, list[dict[str, Any]]]:
    """By β, the summary of each seed's run of DPO."""
    from mlbook.chapters.assistants.writing import adjective_counter, summarize, tune
    from mlbook.pytorch import seeded

    book = phrase_book()
    rows = np.concatenate([book.english_train, book.english_test])
    grammar, judge = set(map(book.vocabulary.decode, rows)), adjective_counter(book)

    def run(beta: float, seed: int) -> dict[str, Any]:
        with seeded(seed):
            return summarize(book, judge, grammar, list(tune(writer, judge, beta)))

    return {beta: [run(beta, seed) for seed in SEEDS] for beta in BETAS}


@cache
def quiz_answers() -> dict[str, dict[str, str]]:
    """By each way of answering, the answer for each term."""
    from mlbook.chapters.assistants.asking import take_quiz
    from mlbook.pytorch import load_chat_template, load_llama

    search = search_engine([f"{term}: {text}" for term, text in glossary().items()])
    with redirect_stdout(None):
        return take_quiz(load_llama(), load_chat_template(), glossary_quiz(), search)
