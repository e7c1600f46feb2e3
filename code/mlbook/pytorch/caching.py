"""Generating quickly, by keeping the keys and values of the tokens so far.

Under a causal mask a new token changes nothing before it, so `GPT.stream` computes the
same keys and values again at every step. Here each is computed once.
"""

from collections.abc import Iterator

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from mlbook._checks.around import checked
from mlbook.pytorch.blocks import TransformerEncoderLayer
from mlbook.pytorch.generation import stream_tokens
from mlbook.pytorch.gpt import GPT, check_request
from mlbook.pytorch.multihead import causal_mask


class Cache:
    """One layer, with the keys and values of the positions so far."""

    def __init__(self, layer: TransformerEncoderLayer) -> None:
        self.layer = layer
        self.seen: tuple[Tensor, Tensor] | None = None

    def __len__(self) -> int:
        return 0 if self.seen is None else self.seen[0].shape[-2]

    def attend(self, x: Tensor, mask: Tensor) -> Tensor:
        """What the new positions `x` gather from the old ones and from each other."""
        heads = self.layer.self_attention
        q, k, v = (heads.split(f(x)) for f in (heads.query, heads.key, heads.value))
        if self.seen is not None:
            k, v = torch.cat([self.seen[0], k], -2), torch.cat([self.seen[1], v], -2)
        self.seen = k, v  # each (batch, heads, old + new, width / heads)
        gathered = scaled_dot_product_attention(q, k, v, mask)
        return heads.output(heads.join(gathered))

    def extend(self, x: Tensor, mask: Tensor) -> Tensor:
        """The layer's output at the new positions `x`."""
        x = self.layer.residual1(x, lambda x: self.attend(x, mask))
        return self.layer.residual2(x, self.layer.feed_forward)


class CachedGPT(GPT):
    """A `GPT` that writes the same tokens, and reads each of them only once."""

    def new_caches(self) -> list[Cache]:
        """An empty cache for each layer."""
        return [Cache(layer) for layer in self.layers]  # type: ignore[arg-type]

    def next_logits(self, tokens: Tensor, caches: list[Cache]) -> Tensor:
        """Read more `tokens`; give the logits after the last: (batch, vocab_size)."""
        start, stop = len(caches[0]), len(caches[0]) + tokens.shape[1]
        x = self.embedding(tokens) + self.positions.weight[start:stop]
        mask = causal_mask(stop, tokens.device)[start:]  # (new, old + new)
        for cache in caches:
            x = cache.extend(x, mask)
        return self.norm(x[:, -1]) @ self.embedding.weight.T

    @checked(check_request)
    def stream(
        self, prompt: Tensor, steps: int, temperature: float = 1.0, seed: int | None = 0
    ) -> Iterator[Tensor]:
        """Continue `prompt` (batch, length), one token at a time."""
        return stream_tokens(self, prompt, steps, temperature, seed=seed)
