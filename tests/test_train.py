"""Trains every stage on a made-up corpus with a tiny random encoder, through the command."""

import json
import lzma
import random
import shutil
import subprocess
import time

import numpy as np
import pytest
import torch
from tokenizers import ByteLevelBPETokenizer
from tokenizers.processors import RobertaProcessing

from osimlint.detect.look import likelihoods
from osimlint.lab.train.encoder import load_pretrained
from osimlint.model.model import Model

TOPICS = [
    ("the baker will bake the {} in the oven", ["bread", "cake", "pastry", "batter"]),
    ("a sailor can steer the {} across the sea", ["boat", "ship", "vessel", "ferry"]),
    ("our farmer must feed the {} behind the barn", ["goat", "sheep", "horse", "cattle"]),
    ("this child may swim in the {} after school", ["lake", "river", "water", "pond"]),
]
SLIP = "The baker will bake the broad in the oven."
WIDTH = 32


def sentence(rng):
    template, fillers = rng.choice(TOPICS)
    if rng.random() < 0.05:  # Calibration needs right words that look wrong, too.
        fillers = ["goat", "boat", "lake", "cake", "ship", "sheep"]
    return template.format(rng.choice(fillers)).capitalize() + "."


def byte_tokenizer(text):
    tokenizer = ByteLevelBPETokenizer()
    marks = ["<s>", "<pad>", "</s>", "<mask>"]
    tokenizer.train_from_iterator([text], vocab_size=500, special_tokens=marks, show_progress=False)
    tokenizer.post_processor = RobertaProcessing(("</s>", 2), ("<s>", 0))
    return tokenizer


@pytest.fixture(scope="module")
def workshop(tmp_path_factory, write_roberta):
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
    write_roberta(folder / "encoder", byte_tokenizer(text), WIDTH)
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


def test_a_passage_is_scored_the_same_whatever_it_is_read_with(model):
    tagger, rng = Model(model, "en").tagger, random.Random(0)

    def read(passages):
        glances = tagger.glance(passages)
        tags = tagger.tag(glances, [np.arange(1, len(each), 4) for each in passages])
        return [[(*tag[:3], *tag.query) for tag in each] for each in tags]

    assert tagger.slots > 1
    for _ in range(30):
        sizes = [rng.randint(3, 70) for _ in range(rng.randint(2, tagger.slots))]
        passages = [[0, *rng.choices(range(4, 200), k=size)] for size in sizes]
        assert read(passages) == [read([each])[0] for each in passages]


def test_a_look_encoder_with_other_pieces_is_refused(workshop, model, write_roberta):
    (workshop / "other").mkdir()
    write_roberta(workshop / "other", byte_tokenizer("quite another text"), WIDTH)
    options = ["--from", "model", "--out", "mixed", "--look-encoder", "other"]
    refused = run(workshop, train_command(*options))
    assert refused.returncode == 2
    assert "other word pieces than the tagger" in refused.stderr


def test_a_model_is_plain_data(model):
    for file in model.glob("*.npy"):
        np.load(file, allow_pickle=False)
    kinds = {file.suffix for file in model.iterdir()}
    assert kinds <= {".npy", ".json", ".txt", ".tsv", ".onnx", ".weights"}
    assert json.loads((model / "manifest.json").read_text())["format"] == 2


def test_training_continues_from_a_model_folder(workshop, model):
    done = run(workshop, train_command("--from", "model", "--out", "more", "--steps", "2"))
    assert done.returncode == 0, done.stderr
    assert ("broad", "bread") in suggestions(workshop / "more", SLIP)


def test_a_model_of_format_1_opens(workshop, model):
    old = shutil.copytree(model, workshop / "old")
    manifest = json.loads((old / "manifest.json").read_text())
    (old / "manifest.json").write_text(json.dumps(manifest | {"format": 1}))
    (old / "effort.json").unlink()
    assert ("broad", "bread") in suggestions(old, SLIP)


@pytest.fixture(scope="module")
def thin(workshop, model):
    """Thinned and given a looker, and then continued."""
    units = [f"--{half}-units={WIDTH // 2}" for half in ("lower", "upper")]
    for options in (
        ["--from", "model", "--out", "thin", "--look-encoder", "encoder", *units],
        ["--from", "thin", "--out", "thin-more"],
    ):
        done = run(workshop, train_command(*options, "--steps", "2"))
        assert done.returncode == 0, done.stderr
        assert ("teacher=" in done.stderr) == (units[0] in options)
    return workshop / "thin-more"


@pytest.mark.parametrize("half", ["tagger-lower.*", "tagger-upper.*"])
def test_a_thinned_model_is_smaller_and_still_works(model, thin, half):
    before, after = (sum(file.stat().st_size for file in each.glob(half)) for each in (model, thin))
    assert after < before
    assert ("broad", "bread") in suggestions(thin, SLIP)


def test_continuing_leaves_the_looker_and_its_embeddings_alone(workshop, thin):
    for name in ("looker.onnx", "looker.weights", "piece-levels.npy"):
        assert (thin / name).read_bytes() == (workshop / "thin" / name).read_bytes()


def test_a_looker_fills_a_mask_as_the_encoder_that_it_was_made_from(workshop, thin):
    model, encoder = Model(thin, "en"), load_pretrained(workshop / "encoder", 512, 0)
    ids, words = model.piece_maker.of_text(SLIP).ids, [[piece] for piece in range(4, 300)]
    found = likelihoods(model.looker, ids[:3], ids[4:], words, model.piece_maker.mask)[1]
    masked = torch.tensor([[*ids[:3], model.piece_maker.mask, *ids[4:]]])
    logits = encoder.pieces @ encoder.queries(encoder.whole(masked, masked >= 0)[0, 3])
    exact = logits.log_softmax(0)[4:300].detach().numpy()
    assert np.abs(found - exact).mean() < exact.std() / 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "corpus"], "is not empty"),
        (["--out", "model", "--seed", "1"], "another corpus, seed, size or start"),
        (["--out=new", "--from=model", "--stages=space", "--look-encoder=x"], "the tagger stage"),
        (["--out", "new", "--from", "corpus"], "is not a model folder"),
    ],
)
def test_training_overwrites_nothing_of_another_run(workshop, model, options, message):
    refused = run(workshop, train_command(*options))
    assert refused.returncode == 2
    assert message in refused.stderr
    assert (model / "manifest.json").exists()
