"""The functions that the chapter on a language model defines in view."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn
from torch.optim import Optimizer
from torch.optim.lr_scheduler import LambdaLR

from mlbook.pytorch import GPT, gpt_optimizer, random_windows, start_small, window_loss
from mlbook.training import warmup_cosine


def new_gpt(vocab_size: int, width: int, seed: int = 0) -> GPT:
    """An untrained GPT of two layers, which reads 64 tokens at once."""
    torch.manual_seed(seed)
    model = GPT(vocab_size, context=64, d_model=width, nhead=4, num_layers=2)
    start_small(model)
    return model


def training(
    model: GPT, optimizer: Optimizer, tokens: Tensor, steps: int, done: int = 0
) -> Iterator[float]:
    """Take what is left of `steps` steps, and yield each one's loss."""
    schedule = LambdaLR(
        optimizer, lambda k: warmup_cosine(done + k, steps, warmup=steps // 20)
    )
    for step in range(done, steps):
        torch.default_generator.manual_seed(step)  # which decides its windows
        loss = window_loss(model, random_windows(tokens, model.context, 16))
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        yield loss.item()


def trained(model: GPT, tokens: Tensor, steps: int) -> GPT:
    """`model`, after a whole run on `tokens`."""
    for _ in training(model, gpt_optimizer(model, 0.002), tokens, steps):
        pass
    return model


def recited(model: GPT, tokens: Tensor) -> Tensor:
    """In 100 passages, how many of 24 tokens does it recite, given 16?"""
    torch.manual_seed(0)
    passages = random_windows(tokens, 39, 100)  # (100, 40)
    with torch.no_grad():
        likeliest = model(passages[:, :-1]).argmax(dim=-1)  # (100, 39)
    right = likeliest[:, 15:] == passages[:, 16:]  # (100, 24)
    return right.cumprod(dim=1).sum(dim=1)  # up to the first mistake
