"""The chapter's small model: trained on the phrase book, then adapted and tuned."""

import copy
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor

from mlbook.datasets import END, START, PhraseBook
from mlbook.pytorch import (
    Llama,
    add_lora,
    answer_log_probability,
    dpo_loss,
    next_token_loss,
    stream_tokens,
    train,
)

MATRICES = ("query", "key", "value", "output", "gate", "up", "down")
Judge = Callable[[Tensor], Tensor]


def train_writer(book: PhraseBook) -> Llama:
    """A Llama of one layer that writes the phrase book's English."""
    torch.manual_seed(0)
    writer = Llama(
        vocab_size=len(book.vocabulary),
        context=12,
        d_model=32,
        nhead=4,
        num_layers=1,
        groups=2,
        d_ff=64,
        base=100,
    )
    train(writer, (book.english_train,), 700, next_token_loss, lr=0.003)

    held_out = next_token_loss(writer, torch.tensor(book.english_test))
    print(f"held-out loss: {held_out:.2f}")
    return writer


def backwards(book: PhraseBook) -> tuple[Tensor, Tensor]:
    """Sentences with their words reversed: some to train on, and some held out."""
    encode, decode = book.vocabulary.encode, book.vocabulary.decode
    seen, unseen = (
        torch.tensor(encode([decode(row)[::-1] for row in rows]))
        for rows in (book.english_train[:2000], book.english_test[:500])
    )
    return seen, unseen


def adapt(
    writer: Llama, data: tuple[Tensor, Tensor], rank: int | None, seed: int
) -> tuple[int, float]:
    """The parameters trained and the held-out loss. With no `rank`, all are trained."""
    torch.manual_seed(seed)
    model = copy.deepcopy(writer)
    if rank is not None:
        add_lora(model, rank, MATRICES)
    settings: dict[str, Any] = {"lr": 0.02, "one_cycle": True, "batch_size": 32}
    train(model, data[:1], 80, next_token_loss, seed=seed, **settings)
    trained = sum(p.numel() for p in model.parameters() if p.requires_grad)
    return trained, next_token_loss(model, data[1]).item()


def write(model: Llama, count: int) -> tuple[Tensor, Tensor]:
    """Samples, filled out with END, and which tokens the model chose."""
    start, seed = torch.full((count, 1), START), int(torch.randint(2**31, ()))
    tokens = torch.cat([start, *stream_tokens(model, start, 11, seed=seed)], 1)
    ends = (tokens == END).long()
    is_answer = ends.cumsum(dim=1) - ends == 0  # up to the first END
    tokens = tokens.where(is_answer, END)
    is_answer[:, 0] = False  # START is the prompt
    return tokens, is_answer


def adjective_counter(book: PhraseBook) -> Judge:
    """The judge, whose reward for a sentence is its number of adjectives."""
    adjectives = ["old", "young", "black", "white", "grey", "brown"]
    wanted = torch.tensor([book.vocabulary.numbers[a] for a in adjectives])

    def judge(tokens: Tensor) -> Tensor:
        return torch.isin(tokens, wanted).sum(dim=1).float()

    return judge


def tune(reference: Llama, judge: Judge, beta: float) -> Iterator[tuple]:
    """DPO. Yields each round's samples, and their mean log-ratio."""
    model = copy.deepcopy(reference)
    optimizer = torch.optim.Adam(model.parameters(), lr=0.003)
    for _ in range(12):
        samples = write(model, 512)
        with torch.no_grad():
            before = answer_log_probability(reference, *samples)
            drift = (answer_log_probability(model, *samples) - before).mean()
        yield samples[0], drift.item()

        for rows in torch.arange(512).split(64):  # 32 pairs at a time
            tokens, is_answer = (part[rows] for part in samples)
            now = answer_log_probability(model, tokens, is_answer)
            a, b = (now - before[rows]).chunk(2)
            reward_a, reward_b = judge(tokens).chunk(2)
            a_wins = torch.rand(32) < torch.sigmoid(reward_a - reward_b)
            loss = dpo_loss(a.where(a_wins, b), b.where(a_wins, a), beta)
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()


def summarize(
    book: PhraseBook, judge: Judge, grammar: set, rounds: list[tuple]
) -> dict[str, Any]:
    """For each round of `tune`: the reward, the drift, the grammar and a sample."""
    decode = book.vocabulary.decode
    sentences = [list(map(decode, tokens.numpy())) for tokens, _ in rounds]
    return {
        "reward": np.array([judge(tokens).mean().item() for tokens, _ in rounds]),
        "drift": np.array([drift for _, drift in rounds]),
        "grammatical": np.array([[s in grammar for s in r] for r in sentences]).mean(1),
        "sample": [" ".join(r[0]) for r in sentences],
    }
