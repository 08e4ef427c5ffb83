"""Trains every stage on a made-up corpus with a tiny random encoder, through the command."""

import json
import lzma
import random
import re
import subprocess
import time
from collections import Counter

import numpy as np
import pytest
import torch
from safetensors.torch import save_file
from tokenizers import Regex, Tokenizer, models, pre_tokenizers, processors

from osimlint.lab.train.language_model.decoder import load_decoder
from osimlint.model.causal import POSITIONS, load_tokenizer
from osimlint.model.model import Model

TOPICS = [
    ("the baker will bake the {} in the oven", ["bread", "cake", "pastry", "batter"]),
    ("a sailor can steer the {} across the sea", ["boat", "ship", "vessel", "ferry"]),
    ("our farmer must feed the {} behind the barn", ["goat", "sheep", "horse", "cattle"]),
    ("this child may swim in the {} after school", ["lake", "river", "water", "pond"]),
]
WRONG = "The baker will bake the broad in the oven."
WIDTH = 32


def sentence(rng):
    template, fillers = rng.choice(TOPICS)
    if rng.random() < 0.05:  # Calibration needs right words that look wrong, too.
        fillers = ["goat", "boat", "lake", "cake", "ship", "sheep"]
    return template.format(rng.choice(fillers)).capitalize() + "."


def byte_tokenizer(text):
    """Every byte, and the text's commonest words whole."""
    marks = ["<s>", "<pad>", "</s>", "<mask>"]
    letters = map(chr, [*range(33, 127), *range(161, 173), *range(174, 324)])
    words = [f"Ġ{word}" for word, _ in Counter(re.findall("[a-z]+", text)).most_common(240)]
    vocabulary = {token: at for at, token in enumerate([*marks, *letters, *words])}
    tokenizer = Tokenizer(models.BPE(vocabulary, [], ignore_merges=True, byte_level=True))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(Regex(r" ?\w+|."), "isolated")
    tokenizer.add_special_tokens(marks)
    tokenizer.post_processor = processors.TemplateProcessing(
        [{"ids": [0]}, {"seq": "A"}, {"ids": [2]}]
    )
    return tokenizer


def write_llama(folder, tokenizer):
    """A causal language model of two random layers, as Hugging Face lays one out."""
    folder.mkdir()
    tokenizer.save(str(folder / "tokenizer.json"))
    config = {"model_type": "llama", "tie_word_embeddings": True, "bos_token_id": 0}
    config |= {"hidden_size": WIDTH, "num_attention_heads": 2, "num_key_value_heads": 1}
    config |= {"num_hidden_layers": 2, "rms_norm_eps": 1e-5, "rope_theta": 10_000}
    (folder / "config.json").write_text(json.dumps(config))
    torch.manual_seed(0)
    weights = {
        "model.embed_tokens.weight": torch.randn(tokenizer.compile().get_vocab_size(), WIDTH) / 3,
        "model.norm.weight": torch.ones(WIDTH),
    }
    rows = {f"self_attn.{name}": WIDTH // 2 for name in "kv"}
    rows |= dict.fromkeys(["self_attn.q", "self_attn.o", "mlp.gate", "mlp.up", "mlp.down"], WIDTH)
    for layer in ("model.layers.0", "model.layers.1"):
        for name, size in rows.items():
            weights[f"{layer}.{name}_proj.weight"] = torch.randn(size, WIDTH) / 8
        for name in ("input", "post_attention"):
            weights[f"{layer}.{name}_layernorm.weight"] = torch.rand(WIDTH) + 0.5
    save_file(weights, folder / "model.safetensors")


@pytest.fixture(scope="module")
def folder(tmp_path_factory, write_roberta):
    folder, rng = tmp_path_factory.mktemp("folder"), random.Random(0)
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
    write_roberta(folder / "encoder", byte_tokenizer(text), WIDTH)
    write_llama(folder / "llama", byte_tokenizer(text[:2000]))
    correction = {"text": WRONG, "start": WRONG.index("broad"), "right": "bread", "kind": "content"}
    rows = (json.dumps(correction | {"source": f"diary {number}"}) for number in range(6))
    (folder / "corrections.jsonl").write_text("\n".join(rows))
    recipe = "# A whole model\n--language-model llama\n--corrections corrections.jsonl\n"
    (folder / "recipe").write_text(recipe)
    return folder


def train_command(*options):
    resources = ["--encoder", "encoder", "--word-list", "words", "--jobs", "1"]
    return ["osimlint", "train", "corpus", *resources, *options]


def run(folder, command, **options):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)


@pytest.fixture(scope="module")
def model(folder):
    """A model whose first run was killed once the language model was done."""
    command = train_command("@recipe", "--out", "model", "--steps", "150")
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as first:
        while not (folder / "model.work/language-model.done").exists():
            assert first.poll() is None
            time.sleep(0.05)
        first.kill()
    resumed = run(folder, command)
    assert resumed.returncode == 0, resumed.stderr
    stages = [line for line in resumed.stderr.splitlines() if line.startswith("Stage: ")]
    assert stages == ["Stage: tagger", "Stage: calibration"]
    return folder / "model"


def suggestions(model, text):
    options = ["--no-cache", "--model", model, "--sensitivity", "high", "--format", "json"]
    command = ["osimlint", *options, "-"]
    findings = json.loads(run(model, command, input=text).stdout)
    return [(each["word"], each["suggestions"][0]) for each in findings]


def test_a_trained_model_finds_errors_in_its_own_little_language(model):
    assert suggestions(model, "The baker will bake the bread in the oven.") == []
    assert ("broad", "bread") in suggestions(model, WRONG)


def test_a_passage_is_scored_the_same_whatever_it_is_read_with(model):
    tagger, rng = Model(model, "en", model).tagger, random.Random(0)

    def read(passages):
        tags = tagger.upper(tagger.lower(passages), [np.arange(1, len(x), 4) for x in passages])
        return np.column_stack(tags).tolist()

    assert tagger.batch_size > 1
    for _ in range(30):
        sizes = [rng.randint(3, 70) for _ in range(rng.randint(2, tagger.batch_size))]
        passages = [[0, *rng.choices(range(4, 200), k=size)] for size in sizes]
        assert read(passages) == [row for each in passages for row in read([each])]


def test_the_error_model_has_learned_from_the_corrections(model):
    errors = Model(model, "en", model).errors
    assert "bread" in errors.known["broad"]
    assert "broad" not in errors.known.get("bread", ())


def test_a_model_is_plain_data(model):
    for file in model.glob("*.npy"):
        np.load(file, allow_pickle=False)
    kinds = {file.suffix for file in model.iterdir()}
    assert kinds <= {".npy", ".json", ".txt", ".tsv", ".onnx", ".weights"}
    assert json.loads((model / "manifest.json").read_text())["format"] == 3


def test_training_continues_from_a_model_folder(folder, model):
    done = run(folder, train_command("--from", "model", "--out", "more", "--steps", "2"))
    assert done.returncode == 0, done.stderr
    assert ("broad", "bread") in suggestions(folder / "more", WRONG)


@pytest.fixture(scope="module")
def pruned(folder, model):
    """Pruned, and then continued."""
    units = [f"--{half}-units={WIDTH // 2}" for half in ("lower", "upper")]
    for options in (
        ["--from", "model", "--out", "pruned", *units],
        ["--from", "pruned", "--out", "pruned-more"],
    ):
        done = run(folder, train_command(*options, "--steps", "2"))
        assert done.returncode == 0, done.stderr
        assert ("teacher=" in done.stderr) == (units[0] in options)
    return folder / "pruned-more"


@pytest.mark.parametrize("half", ["tagger-lower.*", "tagger-upper.*"])
def test_a_pruned_model_is_smaller_and_still_works(model, pruned, half):
    before, after = (
        sum(file.stat().st_size for file in each.glob(half)) for each in (model, pruned)
    )
    assert after < before
    assert ("broad", "bread") in suggestions(pruned, WRONG)


def test_the_language_model_scores_alternatives_as_its_source_does(folder, model):
    tokenizer, decoder = load_tokenizer(model), load_decoder(folder / "llama", POSITIONS)
    words = [*(word for _, fillers in TOPICS for word in fillers), "lake boat", "zebra"]

    def tokens(text):
        return tokenizer.encode(text, add_special_tokens=False).ids

    def exact(word):
        before = tokens("\nThe baker will")
        ids = torch.tensor(before + tokens(f" {word}") + tokens(" the oven.\n"))
        chances = decoder(ids[None, :-1])[0].log_softmax(1).gather(1, ids[1:, None])
        return chances[len(before) - 1 :].sum().item()

    score = Model(model, "en", model).language_model.log_likelihoods
    found = score("The baker will ", words, " the oven.").sum(1)
    expected = np.array(list(map(exact, words)))
    assert np.abs(found - expected).mean() < expected.std() / 5
    alone = [score("The baker will ", [word], " the oven.").sum() for word in words]
    np.testing.assert_allclose(found, alone, atol=0.2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "corpus"], "is not empty"),
        (["--out", "model", "--seed", "1"], "another corpus, seed, size or start"),
        (["--out=new", "--from=model", "--stages=space", "--language-model=x"], "add it to"),
        (
            ["--out=other", "--from=model", "--stages=language-model", "--language-model=encoder"],
            "is not a Llama model",
        ),
        (["--out", "new", "--from", "corpus"], "is not a model folder"),
    ],
)
def test_training_overwrites_nothing_of_another_run(folder, model, options, message):
    refused = run(folder, train_command(*options))
    assert refused.returncode == 2
    assert message in refused.stderr
    assert (model / "manifest.json").exists()
