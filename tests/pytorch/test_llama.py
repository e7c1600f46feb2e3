"""Llama's parts against independent versions, and whole models against transformers."""

import shutil

import pytest
import torch
from safetensors.torch import load_file, save_file
from torch import nn
from torch.testing import assert_close

from llamas import configure, save_llama
from mlbook.activations import swish
from mlbook.pytorch import (
    GatedFeedForward,
    GroupedQueryAttention,
    Llama,
    RMSNorm,
    add_lora,
    load_llama,
    rotate,
    seeded,
)
from mlbook.pytorch.fused import FusedLlama
from mlbook.pytorch.generation import stream_tokens

TOKENS = torch.arange(48).reshape(2, 24) * 5


@pytest.fixture(autouse=True)
def repeatable():
    with seeded(0):
        yield


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny llama")
    rope = {"rope_type": "default", "rope_theta": 50.0}
    return folder, save_llama(folder, rope_parameters=rope, rms_norm_eps=0.01)


@pytest.fixture
def folder(tiny, tmp_path):
    return shutil.copytree(tiny[0], tmp_path / "copy")


def assert_same_logits(folder, theirs):
    assert_close(load_llama(folder)(TOKENS), theirs(TOKENS).logits, atol=2e-5, rtol=0)


def test_rms_norm_is_pytorchs():
    ours, theirs, x = RMSNorm(6, 0.1), nn.RMSNorm(6, 0.1), torch.randn(2, 3, 6) + 1
    ours.weight.data = theirs.weight.data = torch.randn(6)
    assert_close(ours(x), theirs(x))


def test_the_gated_layer_is_its_equation():
    layer, x = GatedFeedForward(4, 7).double(), torch.randn(4).double()
    gate, up, down = (p.detach().numpy() for p in layer.parameters())
    wanted = down @ (swish(gate @ x.numpy()) * (up @ x.numpy()))
    assert layer(x).tolist() == pytest.approx(wanted)


def test_rotation_is_multiplication_by_a_complex_number():
    x, positions = torch.randn(2, 3, 8), torch.tensor([0, 5, 11])
    angles = positions[:, None] * 30.0 ** (-torch.arange(0, 8, 2) / 8)
    turned = torch.complex(x[..., :4], x[..., 4:]) * (1j * angles).exp()
    assert_close(rotate(x, positions, 30), torch.cat([turned.real, turned.imag], -1))


@pytest.mark.parametrize("shift", [1, 7, 100])
def test_rotary_scores_depend_on_the_offset_alone(shift):
    (q, k), places = torch.randn(2, 5, 16), torch.arange(5)
    near, far = (rotate(q, p) @ rotate(k, p).T for p in (places, places + shift))
    assert_close(near, far, atol=1e-4, rtol=0)
    assert not torch.allclose(near, q @ k.T, atol=0.1)


@pytest.mark.parametrize("groups", [1, 2, 3, 6])
def test_grouped_attention_is_pytorchs(groups):
    layer, x = GroupedQueryAttention(24, 6, groups), torch.randn(2, 5, 24)
    q, k, v = (
        f(x).reshape(2, 5, -1, 4).transpose(1, 2)
        for f in (layer.query, layer.key, layer.value)
    )
    q, k = rotate(q, torch.arange(5)), rotate(k, torch.arange(5))
    k, v = (t.repeat_interleave(6 // groups, dim=1) for t in (k, v))
    heads = nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)
    assert_close(layer(x, []), layer.output(heads.transpose(1, 2).flatten(2)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Llama(30, 8, 12, 4, 1, 2), "even width"),
        (lambda: Llama(30, 8, 16, 4, 1, 3), "3 equal groups"),
        (lambda: Llama(30, 8, 16, 4, 0, 2), "num_layers"),
        (lambda: Llama(300, 8, 16, 4, 1, 2, 8)(TOKENS), "at most 8 tokens"),
        (lambda: rotate(torch.ones(2, 3), torch.arange(2)), "even width"),
        (lambda: rotate(torch.ones(2, 4), torch.arange(1)), "positions"),
    ],
)
def test_impossible_sizes_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_saved_model_gives_the_same_logits(tiny):
    assert_same_logits(*tiny)


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("tied", [False, True])
def test_both_kinds_of_head_and_of_number(tmp_path, tied, dtype):
    theirs = save_llama(tmp_path, dtype, tie_word_embeddings=tied)
    assert_same_logits(tmp_path, theirs)
    size = sum(p.numel() for p in load_llama(tmp_path).parameters())
    assert size == theirs.num_parameters()


def test_the_old_layout_of_the_configuration(tiny, folder):
    configure(folder, ["rope_parameters", "head_dim"], rope_theta=50, rope_scaling=None)
    weights = load_file(tiny[0] / "model.safetensors")
    weights["model.layers.0.self_attn.rotary_emb.inv_freq"] = torch.ones(2)
    save_file(weights, folder / "model.safetensors")
    assert_same_logits(folder, tiny[1])


def test_settings_left_out_mean_what_they_do_in_transformers(tmp_path):
    theirs = save_llama(tmp_path, num_key_value_heads=6)
    left_out = ["rope_parameters", "rms_norm_eps", "tie_word_embeddings", "hidden_act"]
    configure(tmp_path, [*left_out, "num_key_value_heads"])
    assert_same_logits(tmp_path, theirs)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"model_type": "mistral"}, "model_type = 'mistral'"),
        ({"hidden_act": "gelu"}, "hidden_act = 'gelu'"),
        ({"attention_bias": True}, "attention_bias"),
        ({"mlp_bias": True}, "mlp_bias"),
        ({"head_dim": 8}, "head_dim = 8"),
        ({"rope_scaling": {"type": "linear", "factor": 2}}, "rope_scaling"),
        ({"rope_parameters": {"rope_type": "llama3"}}, "rope_type = 'llama3'"),
        ({"rope_parameters": {"type": "yarn"}}, "rope_type = 'yarn'"),
        ({"rope_parameters": {"partial_rotary_factor": 0.5}}, "partial_rotary_factor"),
        ({"rope_parameters": 3}, "rope_parameters"),
        ({"rope_interleaved": True}, "rope_interleaved"),
        ({"quantization_config": {"bits": 4}}, "quantization_config"),
        ({"rms_norm_eps": "small"}, "rms_norm_eps"),
        ({"tie_word_embeddings": True}, "lm_head.weight differs"),
        ({"num_hidden_layers": 1}, "match config.json"),
        ({"num_hidden_layers": 3}, "match config.json"),
        ({"num_key_value_heads": 3}, "match config.json"),
    ],
)
def test_what_we_would_run_wrongly_is_refused_by_name(folder, change, named):
    configure(folder, **change)
    with pytest.raises(ValueError, match=named):
        load_llama(folder)


@pytest.mark.parametrize("kind", [Llama, FusedLlama])
def test_the_cache_changes_no_logit(tiny, kind):
    ours, tokens = load_llama(tiny[0]), torch.randint(300, (2, 320))
    caches, wanted = ours.new_caches(), tiny[1](tokens).logits
    for start, stop in [(0, 3), (3, 4), (4, 300), (300, 320)]:
        logits = kind.next_logits(ours, tokens[:, start:stop], caches)
        assert_close(logits, wanted[:, stop - 1], atol=1e-4, rtol=0)
    with pytest.raises(ValueError, match="at most 0 tokens"):
        kind.next_logits(ours, tokens[:, :1], caches)


def test_the_listed_and_the_fused_form_can_share_a_cache_and_a_lora(tiny):
    model = load_llama(tiny[0])
    add_lora(model, rank=2)
    for change in (p for p in model.parameters() if p.requires_grad):
        nn.init.normal_(change, std=0.3)
    caches, wanted = model.new_caches(), model(TOKENS)
    for stop, kind in zip((6, 12, 18, 24), 2 * [FusedLlama, Llama], strict=True):
        logits = kind.next_logits(model, TOKENS[:, stop - 6 : stop], caches)
        assert_close(logits, wanted[:, stop - 1], atol=1e-4, rtol=0)


def test_it_writes_what_transformers_writes(tiny):
    prompt = TOKENS[1:]
    ours = torch.cat([prompt, *stream_tokens(load_llama(tiny[0]), prompt, 12, 0)], 1)
    assert torch.equal(ours, tiny[1].generate(prompt, max_new_tokens=12))
