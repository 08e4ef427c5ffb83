"""Trains every stage on a made-up corpus with a tiny random encoder, through the command."""

import json
import lzma
import random
import re
import subprocess
import time
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from safetensors.torch import save_file
from tokenizers import Regex, Tokenizer, models, pre_tokenizers, processors

from osimlint.errors import OsimlintError
from osimlint.lab.labelled import Error, Item, read_corrections
from osimlint.lab.train.calibration.stages import real_parts
from osimlint.lab.train.errors.injection import Injector
from osimlint.lab.train.language_model.decoder import load_decoder
from osimlint.lab.train.tagger import mining
from osimlint.lab.train.tagger.examples import Examples
from osimlint.lab.train.tagger.export import import_tagger, learned_sources
from osimlint.lab.train.tagger.training import schedule_real
from osimlint.model.causal import POSITIONS
from osimlint.model.model import Model
from osimlint.model.packs import find_model
from osimlint.model.tokenizers import LANGUAGE_MODEL_TOKENIZER, load_tokenizer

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
    folder, rng = tmp_path_factory.mktemp("english"), random.Random(0)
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


COMMAND = ["corpus", "--encoder", "encoder", "--word-list", "words", "--jobs", "1"]


@pytest.fixture(scope="module")
def model(folder, train):
    """A model whose first run was killed once the language model was done."""
    options = [*COMMAND, "@recipe", "--out", "model", "--steps", "200"]
    command = ["osimlint", "train", *options]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as first:
        while not (folder / "model.work/language-model.done").exists():
            assert first.poll() is None
            time.sleep(0.05)
        first.kill()
    log = train(folder, *options)
    assert re.findall("Stage: (.*)", log) == ["tagger", "calibration"]
    assert "teacher=" not in log
    return folder / "model"


def suggestions(model, text):
    options = ["--no-cache", "--model", model, "--sensitivity", "high", "--format", "json"]
    done = subprocess.run(["osimlint", *options, "-"], input=text, capture_output=True, text=True)
    return [(each["word"], each["suggestions"][0]) for each in json.loads(done.stdout)]


def test_a_trained_model_finds_errors_in_its_own_little_language(model):
    assert suggestions(model, "The baker will bake the bread in the oven.") == []
    assert ("broad", "bread") in suggestions(model, WRONG)


def test_a_passage_is_scored_the_same_whatever_it_is_read_with(pruned):
    tagger, rng = Model(pruned, "en", pruned).tagger, random.Random(0)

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


@pytest.fixture(scope="module")
def pruned(folder, model):
    """By the installed command, to see all that it prints."""
    options = ["--from=model", "--out=pruned", "--stages=tagger", "--steps=20"]
    options += [f"--{half}-units={WIDTH // 2}" for half in ("lower", "upper")] + ["--head-width=4"]
    command = ["osimlint", "train", *COMMAND, *options]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "teacher=" in done.stderr.splitlines()[-1]
    return folder / "pruned"


def test_with_no_stage_a_model_is_written_again_as_it_is(folder, model):
    command = ["osimlint", "train", *COMMAND, "--from=model", "--out=again", "--stages"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    assert find_model(folder / "again").fingerprint == find_model(model).fingerprint


def test_a_tagger_is_read_back_whole(pruned):
    """Nothing may keep the random weights that it starts with."""
    first, second = (import_tagger(pruned, None).state_dict() for _ in range(2))
    torch.testing.assert_close(first, second, rtol=0, atol=0)
    assert len(first["encoder.layers.0.widen.weight"]) == WIDTH // 2
    assert len(first["encoder.layers.0.query.weight"]) < WIDTH


def test_a_model_names_no_file_of_the_trainer(model):
    assert [file.name for file in model.glob("*.onnx") if b"osimlint" in file.read_bytes()] == []


def test_calibration_gets_only_corrections_that_the_tagger_never_saw(folder, model, pruned):
    corrections, learned = read_corrections(folder / "corrections.jsonl"), learned_sources(model)
    parts = real_parts(Model(model, "en", model), corrections, learned, random.Random(0))
    weights = {item.source: part.weight for part in parts for item in part.wrong}
    assert learned and weights
    assert weights.keys() == {item.source for item in corrections} - learned
    assert sum(weights.values()) == pytest.approx(len(corrections))
    assert learned_sources(pruned) == learned


def test_calibration_gets_every_correction_beside_a_tagger_that_saw_none(folder, model):
    corrections = read_corrections(folder / "corrections.jsonl")
    parts = real_parts(Model(model, "en", model), corrections, (), random.Random(0))
    assert [part.weight for part in parts for _ in part.wrong] == [1] * len(corrections)


@pytest.fixture(scope="module")
def examples(model):
    loaded = Model(model, "en", model)
    return Examples(loaded.lexicon, loaded.tokenizer, [Injector(loaded.lexicon, loaded.errors)], 0)


def rows_of(batches, model):
    """Each example's text, the words that it teaches, and those of them that are wrong."""
    tokenizer = Tokenizer.from_file(model / "tokenizer.json").compile()
    pieces = {at: piece.replace("Ġ", " ") for piece, at in tokenizer.get_vocab().items()}
    for batch in batches:
        for ids, visible, words, meant in zip(*batch[:4], strict=True):
            text = "".join(map(pieces.get, ids[visible].tolist()[1:-1])).strip()
            yield text, *([batch.tagged[at].word for at in words[x >= 0]] for x in (words, meant))


def test_the_tagger_reads_a_correction_as_a_sentence_and_at_times_as_corrected(examples, model):
    def correction(text, wrong, right):
        start = text.index(wrong)
        return Item("diary", (text,), (Error(0, start, start + len(wrong), right, "word"),))

    text = f"We swim. {WRONG} We swim."
    corrections = [correction(text, "broad", "bread")] * 100
    corrections += [correction(text, "broad", "vessel"), correction(text, "the broad", "the")]
    rows = Counter((text, *wrong) for text, _, wrong in rows_of(examples.real(corrections), model))
    assert rows.pop((WRONG, "broad")) == 100
    assert 5 < rows.pop((WRONG.replace("broad", "bread"),)) < 30
    assert not rows


def test_the_tagger_reads_capitals_as_the_linter_shows_them(examples, model):
    texts = [
        "Steer the Boat Across the Sea",
        "STEER THE BOAT ACROSS THE SEA",
        "steer the Goat Lake ferry across the sea",
    ]
    rows = list(rows_of(examples.injected(texts * 300, 0), model))
    right = Counter(text for text, _, wrong in rows if not wrong)
    assert {text for text, _ in right.most_common(2)} == {"Steer the boat across the sea", texts[2]}
    assert all("goat" in words for text, words, _ in rows if text == texts[2])
    assert any("Boat Lake" in text and "boat" in wrong for text, _, wrong in rows)


def test_hard_negatives_are_the_most_suspect_sentences_but_not_the_very_worst(model, monkeypatch):
    def run_lower(_, words):
        logits = [{"broad": 3, "goat": 2, "sheep": 1}.get(word, 0) for word in words.folded]
        return SimpleNamespace(logits=np.array(logits))

    def sailing(word, count):
        return [f"A sailor can steer the {word} across {number}." for number in range(count)]

    monkeypatch.setattr(mining, "run_lower", run_lower)
    counts = {"broad": 2, "goat": 38, "sheep": 60, "boat": 900}
    # Ten words each, so 10,000 in all.
    texts = [f"Feed the horse. {each}" for pair in counts.items() for each in sailing(*pair)]
    assert mining.hard_negatives(find_model(model), texts, 1) == sorted(sailing("goat", 38))


@pytest.mark.parametrize(
    ("steps", "earliest", "expected"), [(4, 1, [0, 1]), (100, 50, [0, 0, 1, 1, 2, 2])]
)
def test_real_errors_come_late_and_among_injected_ones(steps, earliest, expected):
    scheduled = schedule_real([0, 1, 2], steps)
    assert max(scheduled) == steps - 1
    assert all(step - 1 not in scheduled for step in scheduled)
    assert sorted(scheduled.values()) == expected
    assert min(scheduled) >= earliest


@pytest.mark.parametrize("half", ["tagger-lower*.weights", "tagger-upper*.weights"])
def test_a_pruned_model_is_smaller_and_still_works(model, pruned, half):
    before, after = (
        sum(file.stat().st_size for file in each.glob(half)) for each in (model, pruned)
    )
    assert after < before
    assert ("broad", "bread") in suggestions(pruned, WRONG)


def test_the_language_model_scores_alternatives_as_its_source_does(folder, model):
    tokenizer, decoder = (
        load_tokenizer(model / LANGUAGE_MODEL_TOKENIZER),
        load_decoder(folder / "llama", POSITIONS),
    )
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
def test_training_overwrites_nothing_of_another_run(folder, model, train, options, message):
    with pytest.raises(OsimlintError, match=message):
        train(folder, *COMMAND, *options)
    assert (model / "manifest.json").exists()
