"""A decoder in the style of Llama, which many models after GPT-2 share."""

import torch
from torch import Tensor, nn

from mlbook._checks import positive
from mlbook._checks.around import checked
from mlbook._checks.tensors import check_tokens, checked_sizes
from mlbook.pytorch.grouped import GroupedQueryAttention

__all__ = ["GatedFeedForward", "Llama", "RMSNorm"]


def _check_tokens(self: "Llama", tokens: Tensor) -> None:
    check_tokens(tokens, "tokens", self.vocab_size, self.context)


def check_room(self: "Llama", tokens: Tensor, caches: list[list[Tensor]]) -> None:
    """Refuse tokens that would not fit in the context, after those in `caches`."""
    old = caches[0][0].shape[-2] if caches[0] else 0
    check_tokens(tokens, "tokens", self.vocab_size, self.context - old)


class RMSNorm(nn.Module):
    """Divide each vector by the root of its mean square, then scale each element.

    >>> RMSNorm(2)(torch.tensor([1.0, 7.0])).detach()
    tensor([0.2000, 1.4000])
    """

    @checked_sizes
    @checked(eps=positive)
    def __init__(self, d_model: int, eps: float = 1e-5) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.ones(d_model))
        self.eps = eps

    def forward(self, x: Tensor) -> Tensor:
        """From (..., d_model) to the same shape."""
        mean_square = x.square().mean(dim=-1, keepdim=True)
        return self.weight * x / (mean_square + self.eps).sqrt()


class GatedFeedForward(nn.Module):
    """A shallow network in which each hidden unit is a product of two (SwiGLU).

    >>> GatedFeedForward(8, 20)(torch.ones(1, 5, 8)).shape
    torch.Size([1, 5, 8])
    """

    @checked_sizes
    def __init__(self, d_model: int, d_ff: int) -> None:
        super().__init__()
        self.gate = nn.Linear(d_model, d_ff, bias=False)
        self.up = nn.Linear(d_model, d_ff, bias=False)
        self.down = nn.Linear(d_ff, d_model, bias=False)

    def forward(self, x: Tensor) -> Tensor:
        """From (..., d_model) to the same shape."""
        return self.down(nn.functional.silu(self.gate(x)) * self.up(x))


class LlamaLayer(nn.Module):
    """Attention, then a feed-forward network, each added to the residual stream."""

    def __init__(
        self, d_model: int, nhead: int, groups: int, d_ff: int, base: float, eps: float
    ) -> None:
        super().__init__()
        self.norm1, self.norm2 = RMSNorm(d_model, eps), RMSNorm(d_model, eps)
        self.attention = GroupedQueryAttention(d_model, nhead, groups, base)
        self.feed_forward = GatedFeedForward(d_model, d_ff)

    def forward(self, x: Tensor, cache: list[Tensor]) -> Tensor:
        """From (batch, length, d_model) to the same shape."""
        x = x + self.attention(self.norm1(x), cache)
        return x + self.feed_forward(self.norm2(x))


class Llama(nn.Module):
    """Llama's architecture; the default sizes are those of SmolLM2-135M.

    `groups` is the number of heads of keys and values, and `base` sets the speeds of
    the rotary positions. If `tied`, the output layer is the embedding matrix again.
    `stream_tokens` writes with it.

    >>> with torch.device("meta"):  # shapes only: takes no memory
    ...     sum(p.numel() for p in Llama().parameters())
    134515008
    """

    @checked_sizes
    def __init__(
        self,
        vocab_size: int = 49_152,
        context: int = 8192,
        d_model: int = 576,
        nhead: int = 9,
        num_layers: int = 30,
        groups: int = 3,
        d_ff: int = 1536,
        base: float = 100_000.0,
        eps: float = 1e-5,
        tied: bool = True,
    ) -> None:
        super().__init__()
        self.vocab_size, self.context = vocab_size, context
        self.embedding = nn.Embedding(vocab_size, d_model)
        self.layers = nn.ModuleList(
            LlamaLayer(d_model, nhead, groups, d_ff, base, eps)
            for _ in range(num_layers)
        )
        self.norm = RMSNorm(d_model, eps)
        self.head = self.embedding if tied else nn.Embedding(vocab_size, d_model)
        for table in (self.embedding, self.head):
            nn.init.normal_(table.weight, std=0.02)  # so that the logits start small

    def new_caches(self) -> list[list[Tensor]]:
        """An empty cache for each layer."""
        return [[] for _ in self.layers]

    def read(self, tokens: Tensor, caches: list[list[Tensor]]) -> Tensor:
        """From more tokens, (batch, length), to (batch, length, d_model)."""
        x = self.embedding(tokens)  # no positions are added
        for layer, cache in zip(self.layers, caches, strict=True):
            x = layer(x, cache)
        return self.norm(x)

    @checked(_check_tokens)
    def forward(self, tokens: Tensor) -> Tensor:
        """From tokens (batch, length) to logits for the token after each one."""
        return self.read(tokens, self.new_caches()) @ self.head.weight.T

    @checked(check_room)
    def next_logits(self, tokens: Tensor, caches: list[list[Tensor]]) -> Tensor:
        """Read more `tokens`; give the logits after the last: (batch, vocab_size)."""
        for piece in tokens.split(256, dim=1):  # keeps attention's tables small
            x = self.read(piece, caches)
        return x[:, -1] @ self.head.weight.T
