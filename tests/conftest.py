"""Keeps tests from the developer's settings and cache, and all but quality/ from the packs."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from pathlib import Path

import pytest

import stand_in
from osimlint.detect import detector

pytest_plugins = ["training"]

TESTS = Path(__file__).parent
SUPPORT = TESTS / "support"


@pytest.fixture(scope="session", autouse=True)
def _isolated_user(tmp_path_factory):
    """One cache serves the whole run, as it does a user. A test may pass `env` for its own."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        patch.setenv("PYTHONWARNINGS", "error")
        for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session")
def stand_in_packs(tmp_path_factory):
    """A context in which they hide the shipped packs, from this process and from new ones."""
    site = tmp_path_factory.mktemp("site")
    for language in stand_in.ERRORS:
        stand_in.write_pack(site / f"osimlint_{language}", language)

    @contextmanager
    def installed():
        with pytest.MonkeyPatch.context() as patch:
            patch.syspath_prepend(site)
            patch.setenv("PYTHONPATH", f"{site}{os.pathsep}{SUPPORT}", prepend=os.pathsep)
            stand_in.install(detector, patch.setattr)
            yield

    return installed


@pytest.fixture(scope="module", autouse=True)
def _packs(request, stand_in_packs):
    is_shipped = request.path.is_relative_to(TESTS / "quality")
    with nullcontext() if is_shipped else stand_in_packs():
        yield


@pytest.fixture
def osimlint(tmp_path):
    """Run the installed command, in `tmp_path` by default. `env` adds to the environment."""

    def run(*args, cwd=tmp_path, stdin=None, env=None) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["osimlint", *map(str, args)],
            cwd=cwd,
            input=stdin or "",
            env=os.environ | {name: str(value) for name, value in (env or {}).items()},
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=600,
        )

    return run


@pytest.fixture
def without_turkish(tmp_path_factory, monkeypatch):
    """New processes find no Turkish pack, until the function that this returns is called."""
    (marker := tmp_path_factory.mktemp("hidden") / "turkish").touch()
    monkeypatch.setenv("HIDE_TURKISH_WHILE", str(marker))
    monkeypatch.setenv("PYTHONPATH", str(SUPPORT), prepend=os.pathsep)
    return marker.unlink


@pytest.fixture(scope="session")
def write_roberta():
    """Writes a masked language model of four random layers, as Hugging Face lays one out."""
    return _write_roberta


def _write_roberta(folder, tokenizer, width):
    import torch
    from safetensors.torch import save_file

    tokenizer.save(str(folder / "tokenizer.json"))
    pieces = tokenizer.compile().get_vocab_size()
    config = {
        "vocab_size": pieces,
        "hidden_size": width,
        "intermediate_size": width,
        "num_attention_heads": 2,
        "num_hidden_layers": 4,
        "layer_norm_eps": 1e-5,
        "pad_token_id": 1,
    }
    (folder / "config.json").write_text(json.dumps(config))
    torch.manual_seed(0)
    weights = {"lm_head.bias": torch.zeros(pieces)}
    for name, rows in (("word", pieces), ("position", 514), ("token_type", 1)):
        weights[f"roberta.embeddings.{name}_embeddings.weight"] = torch.randn(rows, width) / 5
    layers = [f"roberta.encoder.layer.{number}" for number in range(4)]
    dense = ["attention.self.query", "attention.self.key", "attention.self.value"]
    dense += ["attention.output.dense", "intermediate.dense", "output.dense"]
    norms = [f"{layer}.{at}output.LayerNorm" for layer in layers for at in ("", "attention.")]
    for name in ["lm_head.dense", *(f"{layer}.{part}" for layer in layers for part in dense)]:
        weights[f"{name}.weight"] = torch.randn(width, width) / 8
        weights[f"{name}.bias"] = torch.zeros(width)
    for name in ["lm_head.layer_norm", "roberta.embeddings.LayerNorm", *norms]:
        weights[f"{name}.weight"], weights[f"{name}.bias"] = torch.ones(width), torch.zeros(width)
    save_file(weights, folder / "model.safetensors")
