"""Trains every stage on a made-up corpus with a tiny random encoder, through the command."""

import json
import lzma
import random
import subprocess
import time

import numpy as np
import pytest
import torch
from safetensors.torch import save_file
from tokenizers import ByteLevelBPETokenizer
from tokenizers.processors import RobertaProcessing

TOPICS = [
    ("the baker will bake the {} in the oven", ["bread", "cake", "pastry", "batter"]),
    ("a sailor can steer the {} across the sea", ["boat", "ship", "vessel", "ferry"]),
    ("our farmer must feed the {} behind the barn", ["goat", "sheep", "horse", "cattle"]),
    ("this child may swim in the {} after school", ["lake", "river", "water", "pond"]),
]
SLIP = "The baker will bake the broad in the oven."
WIDTH, LAYERS = 32, 4


def sentence(rng):
    template, fillers = rng.choice(TOPICS)
    if rng.random() < 0.05:  # Calibration needs right words that look wrong, too.
        fillers = ["goat", "boat", "lake", "cake", "ship", "sheep"]
    return template.format(rng.choice(fillers)).capitalize() + "."


def write_encoder(folder, text):
    tokenizer = ByteLevelBPETokenizer()
    marks = ["<s>", "<pad>", "</s>", "<mask>"]
    tokenizer.train_from_iterator([text], vocab_size=500, special_tokens=marks, show_progress=False)
    tokenizer.post_processor = RobertaProcessing(("</s>", 2), ("<s>", 0))
    tokenizer.save(str(folder / "tokenizer.json"))
    pieces = tokenizer.get_vocab_size()
    config = {
        "vocab_size": pieces,
        "hidden_size": WIDTH,
        "intermediate_size": WIDTH,
        "num_attention_heads": 2,
        "num_hidden_layers": LAYERS,
        "layer_norm_eps": 1e-5,
        "pad_token_id": 1,
    }
    (folder / "config.json").write_text(json.dumps(config))
    torch.manual_seed(0)
    weights = {"lm_head.bias": torch.zeros(pieces)}
    for name, rows in (("word", pieces), ("position", 514), ("token_type", 1)):
        weights[f"roberta.embeddings.{name}_embeddings.weight"] = torch.randn(rows, WIDTH) / 5
    layers = [f"roberta.encoder.layer.{number}" for number in range(LAYERS)]
    dense = ["attention.self.query", "attention.self.key", "attention.self.value"]
    dense += ["attention.output.dense", "intermediate.dense", "output.dense"]
    norms = [f"{layer}.{at}output.LayerNorm" for layer in layers for at in ("", "attention.")]
    for name in ["lm_head.dense", *(f"{layer}.{part}" for layer in layers for part in dense)]:
        weights[f"{name}.weight"] = torch.randn(WIDTH, WIDTH) / 8
        weights[f"{name}.bias"] = torch.zeros(WIDTH)
    for name in ["lm_head.layer_norm", "roberta.embeddings.LayerNorm", *norms]:
        weights[f"{name}.weight"], weights[f"{name}.bias"] = torch.ones(WIDTH), torch.zeros(WIDTH)
    save_file(weights, folder / "model.safetensors")


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("workshop"), random.Random(0)
    documents = [" ".join(sentence(rng) for _ in range(3)) for _ in range(6000)]
    documents[:3] = [f"He has a broad {part}." for part in ("back", "hat", "smile")]
    for name in ("corpus", "encoder"):
        (folder / name).mkdir()
    (folder / "corpus/plain.txt").write_text("\n\n".join(documents[:3000]))
    (folder / "corpus/packed.txt.xz").write_bytes(
        lzma.compress("\n\n".join(documents[3000:]).encode())
    )
    text = " ".join(documents)
    (folder / "words").write_text("\n".join(set(text.lower().replace(".", "").split())))
    write_encoder(folder / "encoder", text)
    return folder


def train_command(*options):
    resources = ["--encoder", "encoder", "--word-list", "words", "--jobs", "1"]
    return ["osimlint", "train", "corpus", *resources, *options]


def run(folder, command, **options):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)


@pytest.fixture(scope="module")
def model(workshop):
    """A model whose first run was killed once the space was done."""
    command = train_command("--out", "model", "--steps", "150")
    with subprocess.Popen(command, cwd=workshop, stderr=subprocess.DEVNULL) as first:
        while not (workshop / "model.work/space.done").exists():
            assert first.poll() is None
            time.sleep(0.05)
        first.kill()
    resumed = run(workshop, command)
    assert resumed.returncode == 0, resumed.stderr
    stages = [line for line in resumed.stderr.splitlines() if line.startswith("Stage: ")]
    assert stages == ["Stage: tagger", "Stage: calibration"]
    return workshop / "model"


def suggestions(model, text):
    options = ["--no-cache", "--model", model, "--sensitivity", "high", "--format", "json"]
    command = ["osimlint", *options, "-"]
    findings = json.loads(run(model, command, input=text).stdout)
    return [(each["word"], each["suggestions"][0]) for each in findings]


def test_a_trained_model_finds_errors_in_its_own_little_language(model):
    assert suggestions(model, "The baker will bake the bread in the oven.") == []
    assert ("broad", "bread") in suggestions(model, SLIP)


def test_a_model_is_plain_data(model):
    for file in model.glob("*.npy"):
        np.load(file, allow_pickle=False)
    kinds = {file.suffix for file in model.iterdir()}
    assert kinds <= {".npy", ".json", ".txt", ".tsv", ".onnx", ".weights"}
    assert json.loads((model / "manifest.json").read_text())["format"] == 1


def test_training_continues_from_a_model_folder(workshop, model):
    done = run(workshop, train_command("--from", "model", "--out", "more", "--steps", "2"))
    assert done.returncode == 0, done.stderr
    assert ("broad", "bread") in suggestions(workshop / "more", SLIP)


def test_a_thinned_model_is_smaller_still_works_and_can_be_continued(workshop, model):
    for options in (
        ["--from", "model", "--out", "thin", "--lower-units", str(WIDTH // 2)],
        ["--from", "thin", "--out", "thin-more"],
    ):
        done = run(workshop, train_command(*options, "--steps", "2"))
        assert done.returncode == 0, done.stderr
    thin = workshop / "thin-more"
    before, after = (
        sum(file.stat().st_size for file in each.glob("tagger-lower.*")) for each in (model, thin)
    )
    assert after < before
    assert ("broad", "bread") in suggestions(thin, SLIP)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "corpus"], "is not empty"),
        (["--out", "model", "--seed", "1"], "another corpus, seed, size or start"),
        (["--out", "new", "--from", "corpus"], "is not a model folder"),
    ],
)
def test_training_overwrites_nothing_of_another_run(workshop, model, options, message):
    refused = run(workshop, train_command(*options))
    assert refused.returncode == 2
    assert message in refused.stderr
    assert (model / "manifest.json").exists()
