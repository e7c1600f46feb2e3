"""Published Llama-style weights, such as SmolLM2's, loaded into our own `Llama`."""

from functools import partial
from pathlib import Path
from typing import Any

import torch

from mlbook._checks import positive
from mlbook._checks.tensors import check_device
from mlbook._extras import require
from mlbook.pytorch.fused import FusedLlama
from mlbook.pytorch.llama import Llama
from mlbook.pytorch.published.configuration import Configuration
from mlbook.pytorch.published.weights import Weights, load_weights

__all__ = ["load_llama"]

SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"

# Settings that our class fixes. A configuration that leaves one out means this value.
ARCHITECTURE = {
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_scaling": None,
    "rope_type": "default",
    "rope_interleaved": False,
    "partial_rotary_factor": 1,
    "quantization_config": None,
    "is_causal": True,
}
SIZES = {  # the published name, and ours
    "vocab_size": "vocab_size",
    "max_position_embeddings": "context",
    "hidden_size": "d_model",
    "num_attention_heads": "nhead",
    "num_hidden_layers": "num_layers",
    "num_key_value_heads": "groups",
    "intermediate_size": "d_ff",
}
PARTS = {  # likewise, for the parts of a weight's name
    "embed_tokens": "embedding",
    "input_layernorm": "norm1",
    "self_attn": "attention",
    "q_proj": "query",
    "k_proj": "key",
    "v_proj": "value",
    "o_proj": "output",
    "post_attention_layernorm": "norm2",
    "mlp": "feed_forward",
    "gate_proj": "gate",
    "up_proj": "up",
    "down_proj": "down",
    "lm_head": "head",
}


def load_llama(model: str | Path = SMOLLM2, device: str = "cpu") -> Llama:
    """Our `Llama` with the weights of `model`: a folder, or a name on Hugging Face.

    The folder, or the repository, holds config.json and model.safetensors. Downloads
    (270 MB for the default) are kept in Hugging Face's cache for next time. Weights
    become 32-bit floats. A setting that `Llama` does not implement, such as scaled
    rotary positions, raises a `ValueError` that names it.
    """
    require("gpt2")
    check_device(device)
    arguments = llama_arguments(model)
    with torch.device("meta"):  # no memory is spent on weights about to be replaced
        llama = FusedLlama(**arguments)
    load_weights(llama, model, partial(rename, tied=arguments["tied"]))
    return llama.to(device).eval()


def llama_arguments(model: str | Path) -> dict[str, Any]:
    """The arguments of `Llama`, once the settings have shown the model to be one."""
    configuration = Configuration(model)
    settings, path = configuration.settings, configuration.path
    rope = settings.get("rope_parameters") or {}  # where transformers 5 keeps these
    if not isinstance(rope, dict):
        raise ValueError(f"Expected a JSON object for rope_parameters in {path}.")
    settings |= {"rope_type" if key == "type" else key: rope[key] for key in rope}
    configuration.require("llama", ARCHITECTURE, example=SMOLLM2)
    if settings.get("num_key_value_heads") is None:
        settings["num_key_value_heads"] = settings.get("num_attention_heads")
    sizes = dict(zip(SIZES.values(), configuration.sizes(SIZES), strict=True))
    if settings.get("head_dim") is not None:
        width = sizes["d_model"] // sizes["nhead"]
        configuration.require("llama", {"head_dim": width}, example=SMOLLM2)
    return sizes | {
        "base": positive(settings.get("rope_theta", 1e4), f"rope_theta in {path}"),
        "eps": positive(settings.get("rms_norm_eps", 1e-6), f"rms_norm_eps in {path}"),
        "tied": bool(settings.get("tie_word_embeddings")),
    }


def rename(published: Weights, tied: bool) -> Weights:
    """The published tensors under our names."""
    ours = {
        ".".join(PARTS.get(p, p) for p in name.removeprefix("model.").split(".")): value
        for name, value in published.items()
        if not name.endswith("rotary_emb.inv_freq")  # early files store the speeds
    }
    if tied:  # one matrix, which may be stored under either name or both
        table = ours["embedding.weight" if "head.weight" not in ours else "head.weight"]
        ours["head.weight"] = table
        if not torch.equal(ours.setdefault("embedding.weight", table), table):
            raise ValueError(
                "config.json has tie_word_embeddings = True, but lm_head.weight "
                "differs from embed_tokens.weight."
            )
    return ours
