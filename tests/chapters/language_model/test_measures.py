"""The chapter's measures, on cases that can be worked by hand."""

import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode

from mlbook.chapters.language_model import cells, runs
from mlbook.chapters.language_model.claims import gpt_parameters
from mlbook.chapters.language_model.exercises import best_size
from mlbook.pytorch import GPT, seeded, window_loss


@pytest.mark.parametrize("sizes", [(1024, 64, 96, 2), (50, 7, 12, 3)])
def test_the_formula_counts_a_gpts_parameters(sizes):
    with torch.device("meta"):
        model = GPT(*sizes[:3], 4, sizes[3])
    assert gpt_parameters(*sizes) == sum(p.numel() for p in model.parameters())


def test_pytorch_counts_about_six_operations_for_a_parameter_and_a_token():
    model = GPT(1024, 64, 96, 4, 2)
    with FlopCounterMode(display=False) as counter:
        window_loss(model, torch.arange(65)[None]).backward()
    assert 6 < counter.get_total_flops() / gpt_parameters(1024, 64, 96, 2) / 64 < 6.5


def test_faults_ignore_the_cut_words_at_the_ends():
    assert runs.faults(["xx a b c a b c q zz"], set("abc")) == (1 / 7, 1 / 5)


@pytest.mark.parametrize(("slip", "right"), [(16, 0), (21, 5), (39, 23)])
def test_a_recital_ends_at_its_first_mistake(slip, right):
    def counter(tokens):
        after = tokens + 1
        after[:, slip - 1] = 0
        return torch.nn.functional.one_hot(after, 500)

    with seeded(0):
        assert cells.recited(counter, torch.arange(500)).tolist() == [right] * 100


def test_a_recital_is_as_long_as_greedy_decoding_makes_it():
    with seeded(0):
        tokens = torch.randint(4, (60,))
        model = cells.trained(cells.new_gpt(4, 16), tokens.repeat(3), steps=60)
        lengths = cells.recited(model, tokens)
    with seeded(0):
        passages = cells.random_windows(tokens, 39, 100)
    written = model.generate(passages[:, :16], steps=24, temperature=0)
    assert lengths.tolist() == [
        [*r[16:], False].index(False) for r in written == passages
    ]
    assert len(set(lengths.tolist())) > 3


def test_the_best_size_is_the_bottom_of_the_valley():
    P = best_size(1e22, runs.C1, runs.C2, runs.A, runs.B)
    left, best, right = (
        runs.predicted_loss(size, 1e22 / 6 / size) for size in (P / 1.01, P, P * 1.01)
    )
    assert left > best < right
