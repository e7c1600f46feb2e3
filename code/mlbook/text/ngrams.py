"""Language models that count runs of tokens.

A run is held as one integer, whose digits in base `vocab_size` are its tokens. Sorted,
the runs with one context lie together. A table takes 16 bytes for each different run.
"""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mlbook._checks import Array, Seed, real_number, whole_number

Integers = NDArray[np.int64]
CHUNK = 2_000_000  # tokens at a time, so that a long text needs no long copies


class NGram:
    """Predicts a token from the `order - 1` before it, with absolute discounting.

    Each count gives up `discount`, and what is freed is shared out as the model of the
    next lower order would share it, down to an even guess. With `kneser_ney`, those
    lower orders count a run once for each different token that came before it.

    >>> model = NGram(order=2, vocab_size=3, discount=0.5).fit([0, 1, 0, 1, 0, 2])
    >>> model.next_token([0]).round(3)
    array([0.167, 0.611, 0.222])
    """

    def __init__(
        self,
        order: int,
        vocab_size: int,
        discount: float = 0.75,
        kneser_ney: bool = False,
    ) -> None:
        self.vocab_size = whole_number(vocab_size, "vocab_size", 2)
        longest = max(n for n in range(63) if self.vocab_size**n < 2**63)
        self.order = whole_number(order, "order", 1, longest)
        self.discount = real_number(discount, "discount", 0, 1)
        self.kneser_ney = kneser_ney
        self._tables: list[tuple[Integers, Integers]] = []  # runs, cumulative counts

    def fit(self, tokens: ArrayLike) -> Self:
        """Count the runs of up to `order` tokens."""
        ids = self._checked(tokens, at_least=self.order)
        tables = [self._count(ids, self.order)]
        for n in range(self.order - 1, 0, -1):
            if self.kneser_ney:
                endings = tables[0][0] % self.vocab_size**n
                tables.insert(0, np.unique(endings, return_counts=True))
            else:
                tables.insert(0, self._count(ids, n))
        self._tables = [
            (runs, np.append(0, counts).cumsum(dtype=np.int64))
            for runs, counts in tables
        ]
        return self

    def probabilities(self, tokens: ArrayLike) -> Array:
        """The probability of each token, given those before it: shape (tokens,)."""
        ids = self._checked(tokens, at_least=1)
        p = np.full(len(ids), 1 / self.vocab_size)
        for n in range(1, self.order + 1):
            for start in range(0, len(ids) - n + 1, CHUNK):
                runs = self._runs(ids[start : start + CHUNK + n - 1], n)
                order = runs.argsort()  # a table is quicker to search in order
                ends = start + n - 1 + order
                p[ends] = self._discounted(runs[order], n, p[ends])
        return p

    def loss(self, tokens: ArrayLike) -> float:
        """The mean cross-entropy in nats, as a network's loss is."""
        with np.errstate(divide="ignore"):  # with no discount, it may be infinite
            return float(-np.log(self.probabilities(tokens)).mean())

    def next_token(self, context: ArrayLike) -> Array:
        """The distribution of the token after `context`: shape (vocab_size,)."""
        ids = self._checked(context, at_least=0)
        p = np.full(self.vocab_size, 1 / self.vocab_size)
        for n in range(1, min(self.order, len(ids) + 1) + 1):
            first = self._runs(np.append(ids[len(ids) - n + 1 :], 0), n)
            p = self._discounted(first + np.arange(self.vocab_size), n, p)
        return p

    def sample(self, prompt: ArrayLike, count: int, seed: Seed = 0) -> list[int]:
        """The prompt's tokens, followed by `count` that are drawn from the model."""
        ids = self._checked(prompt, at_least=0).tolist()
        for u in np.random.default_rng(seed).random(whole_number(count, "count", 0)):
            below = self.next_token(ids[-self.order :]).cumsum()
            ids.append(int(np.searchsorted(below, u * below[-1], side="right")))
        return ids

    def _discounted(self, runs: Integers, n: int, lower: Array) -> Array:
        """The probability of each run's last token, given the lower order's."""
        if not self._tables:
            raise ValueError("This NGram has counted nothing yet. Call fit first.")
        seen, below = self._tables[n - 1]
        first = runs - runs % self.vocab_size
        start, stop = np.searchsorted(seen, [first, first + self.vocab_size])
        here, after = np.searchsorted(seen, [runs, runs + 1])
        count, total = below[after] - below[here], below[stop] - below[start]
        kept = np.maximum(count - self.discount, 0)
        freed = self.discount * (stop - start)
        return np.where(total > 0, (kept + freed * lower) / np.maximum(total, 1), lower)

    def _runs(self, ids: NDArray, n: int) -> Integers:
        runs = np.zeros(len(ids) - n + 1, np.int64)
        for k in range(n):
            runs = runs * self.vocab_size + ids[k : k + len(runs)].astype(np.int64)
        return runs

    def _count(self, ids: NDArray, n: int) -> tuple[Integers, Integers]:
        """The different runs of `n` tokens, sorted, and how often each occurs."""
        seen, counts = np.zeros(0, np.int64), np.zeros(0, np.int64)
        for start in range(0, len(ids) - n + 1, CHUNK):
            runs = self._runs(ids[start : start + CHUNK + n - 1], n)
            runs, times = np.unique(runs, return_counts=True)
            at = np.searchsorted(seen, runs)
            new = at == np.searchsorted(seen, runs, side="right")
            counts[at[~new]] += times[~new]
            seen = np.insert(seen, at[new], runs[new])
            counts = np.insert(counts, at[new], times[new])
        return seen, counts

    def _checked(self, tokens: ArrayLike, at_least: int) -> NDArray:
        ids = np.asarray(tokens)
        if ids.ndim != 1 or (ids.size and ids.dtype.kind not in "iu"):
            raise ValueError("Expected a list of token ids, as Tokenizer.encode gives.")
        if len(ids) < at_least:
            raise ValueError(f"Expected {at_least} or more tokens, but got {len(ids)}.")
        if ids.size and not 0 <= ids.min() <= ids.max() < self.vocab_size:
            raise ValueError(
                f"Ids must run from 0 to {self.vocab_size - 1}, but these run from "
                f"{ids.min()} to {ids.max()}."
            )
        return ids
