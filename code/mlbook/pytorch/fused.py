"""A `Llama` that writes the same tokens sooner, with PyTorch's fused attention.

The plain attention builds a table of scores for each head, copies the keys and values
for each member of a group, and works out its angles afresh in every layer.
"""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from mlbook._checks.around import checked
from mlbook.pytorch.grouped import GroupedQueryAttention
from mlbook.pytorch.llama import Llama, check_room
from mlbook.pytorch.rotary import rotate

Turn = Callable[[Tensor], Tensor]


def turning(heads: GroupedQueryAttention, positions: Tensor, like: Tensor) -> Turn:
    """`rotate` at these positions, with its sines and cosines computed once."""
    pairs = heads.d_k // 2
    east = like.new_tensor([1, 0]).repeat_interleave(pairs).expand(len(positions), -1)
    cos, sin = rotate(east, positions, heads.base).chunk(2, dim=-1)
    cos, sin = torch.cat([cos, cos], dim=-1), torch.cat([-sin, sin], dim=-1)
    return lambda x: x * cos + x.roll(pairs, dims=-1) * sin


def attend(
    heads: GroupedQueryAttention, x: Tensor, cache: list[Tensor], turn: Turn
) -> Tensor:
    """``heads(x, cache)``."""
    q, k = turn(heads.split(heads.query(x))), turn(heads.split(heads.key(x)))
    v = heads.split(heads.value(x))
    if cache:
        k, v = torch.cat([cache[0], k], -2), torch.cat([cache[1], v], -2)
    cache[:] = k, v
    new, every = q.shape[-2], k.shape[-2]
    mask = None  # the first tokens need only is_causal, and a last one sees them all
    if 1 < new < every:
        mask = x.new_ones(new, every, dtype=torch.bool).tril(every - new)
    q, k, v = (part.flatten(1, 2) for part in (q, k, v))  # (batch, heads, length, d_k)
    gathered = scaled_dot_product_attention(
        q, k, v, mask, is_causal=new == every, enable_gqa=True
    )
    return heads.output(gathered.transpose(1, 2).flatten(2))


class FusedLlama(Llama):
    """What `load_llama` returns. Only `next_logits`, which serves writing, differs."""

    @checked(check_room)
    def next_logits(self, tokens: Tensor, caches: list[list[Tensor]]) -> Tensor:
        """Read more `tokens`; give the logits after the last: (batch, vocab_size)."""
        layers: Any = self.layers
        old = caches[0][0].shape[-2] if caches[0] else 0
        new = torch.arange(old, old + tokens.shape[1], device=tokens.device)
        x = self.embedding(tokens)
        turn = turning(layers[0].attention, new, x)
        for layer, cache in zip(layers, caches, strict=True):
            x = x + attend(layer.attention, layer.norm1(x), cache, turn)
            if layer is layers[-1]:
                x = x[:, -1:]  # nothing more is wanted of the other positions
            x = x + layer.feed_forward(layer.norm2(x))
        return self.norm(x[:, -1]) @ self.head.weight.T
