"""Trains Turkish with tiny encoders. Its space is projected from the shipped English one."""

import json
import random
import re
import shutil

import numpy as np
import pytest
import torch
from safetensors.torch import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors

from osimlint.errors import OsimlintError
from osimlint.lab.train.lexicon.lookalikes import write_lexicon, write_lines
from osimlint.lab.train.recipe import BuildContext
from osimlint.lab.train.space.phrases import PhraseEncoder
from osimlint.languages.morphology import load_analyser
from osimlint.languages.morphology.sorted_table import write_table
from osimlint.languages.tr.morphology.inflection import Stem, last_vowel
from osimlint.languages.tr.morphology.parser import Parser
from osimlint.languages.tr.recipe.space import build_space
from osimlint.lexicon.search import Lookalikes
from osimlint.model.manifest import write_manifest
from osimlint.model.space import RootSpace

TOPICS = [
    {"gitar": "guitar", "şarkı": "song", "piyano": "piano", "melodi": "melody"},
    {"çorba": "soup", "fırın": "oven", "soğan": "onion", "peynir": "cheese"},
    {"gemi": "ship", "liman": "harbor", "yelken": "sail", "kaptan": "captain"},
    {"mahkeme": "court", "jüri": "jury", "dava": "lawsuit", "savcı": "prosecutor"},
    {"gezegen": "planet", "yörünge": "orbit", "galaksi": "galaxy", "uydu": "satellite"},
    {"hastane": "hospital", "doktor": "doctor", "hemşire": "nurse", "cerrah": "surgeon"},
    # Centring removes the strongest direction. This large topic is there to be that direction.
    {"kedi": "cat", "köpek": "dog", "tilki": "fox", "kurt": "wolf", "aslan": "lion"}
    | {"kaplan": "tiger", "tavşan": "rabbit", "geyik": "deer", "sincap": "squirrel"},
]
ONLY_IN_ENCODER = {"keman": "violin", "sos": "sauce", "tekne": "boat"}
ONLY_IN_CORPUS = {1: ["tencerede", "tencereleri", "pişirdi"], 2: ["İzmir'den"]}
TRANSLATIONS = {tr: en for topic in [*TOPICS, ONLY_IN_ENCODER] for tr, en in topic.items()}
WIDTH = 48


def write_encoder(folder):
    """Its one layer averages the pieces, and a word has the same vector as its translation."""
    vocabulary = ["[UNK]", "[CLS]", *TRANSLATIONS, *TRANSLATIONS.values()]
    tokenizer = Tokenizer(models.WordLevel({w: at for at, w in enumerate(vocabulary)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing([{"ids": [1]}, {"seq": "A"}])
    tokenizer.save(str(folder / "tokenizer.json"))
    config = dict.fromkeys(["hidden_size", "intermediate_size"], WIDTH)
    config |= {"num_attention_heads": 1, "num_hidden_layers": 1, "layer_norm_eps": 1e-5}
    (folder / "config.json").write_text(json.dumps(config))
    meanings = torch.eye(len(TRANSLATIONS), WIDTH)
    meanings[::2, -1] = 1  # The encoder's own strongest direction, which says nothing of topic.
    weights = {
        "embeddings.word_embeddings.weight": torch.cat([torch.zeros(2, WIDTH), meanings, meanings]),
        "embeddings.position_embeddings.weight": torch.zeros(32, WIDTH),
        "embeddings.token_type_embeddings.weight": torch.zeros(1, WIDTH),
    }
    layer = "encoder.layer.0"
    scales = {"attention.self.value": 1, "attention.output.dense": 1, "attention.self.query": 0}
    scales |= {"attention.self.key": 0, "intermediate.dense": 0, "output.dense": 0}
    parts = {f"{layer}.{name}": scale * torch.eye(WIDTH) for name, scale in scales.items()}
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        parts[f"{name}.LayerNorm"] = torch.ones(WIDTH)
    for name, weight in parts.items():
        weights[f"{name}.weight"], weights[f"{name}.bias"] = weight, torch.zeros(WIDTH)
    save_file(weights, folder / "model.safetensors")


def write_base(folder):
    counts = {Stem(w, "noun", w, w, last_vowel(w)): 200 for w in [*TRANSLATIONS, "tencere"]}
    counts[Stem("gemici", "noun", "gemici", "gemici", "i")] = 1
    counts[Stem("pişirmek", "verb", "pişir", "pişir", "i")] = 20
    Parser(counts, {}).save(folder)
    words = [stem.headword for stem in counts]
    table = [Lookalikes(np.zeros(0, np.intp), np.zeros(0, np.uint8))] * len(words)
    write_lexicon(folder, words, list(counts.values()), [], table)
    write_lines(folder / "forms.txt", words)
    np.save(folder / "form-counts.npy", np.ones(len(words), np.float32))
    write_table(folder / "names.tsv", dict.fromkeys(["izmir", "armutçayırı"], ("",)))
    write_manifest(folder, "tr")


@pytest.fixture(scope="module")
def trained(tmp_path_factory, train):
    folder, rng = tmp_path_factory.mktemp("turkish-space"), random.Random(0)
    for name, write in (("base", write_base), ("encoder", write_encoder)):
        (folder / name).mkdir()
        write(folder / name)
    topics = [[*topic, *ONLY_IN_CORPUS.get(at, [])] for at, topic in enumerate(TOPICS)]
    documents = (" ".join(rng.choices(rng.choice(topics), k=20)) for _ in range(200))
    (folder / "corpus.txt").write_text("\n\n".join(documents), encoding="utf-8")
    command = "corpus.txt --from base --stages space --out model --jobs 1"
    train(folder, *command.split(), "--sentence-encoder", "encoder")
    return folder


@pytest.fixture(scope="module")
def space(trained):
    return RootSpace.load(trained / "model", load_analyser(trained / "model", "tr"))


@pytest.fixture
def context(trained, tmp_path):
    copy = shutil.copytree(trained, tmp_path / "copy")
    places = [copy / "corpus.txt"], copy / "base", copy / "model.work/space", None, []
    return BuildContext(*places, seed=0, threads=1, sentence_encoder=str(copy / "encoder"))


def nearest_topics(space, *words):
    centres = np.array([space.vectors(list(topic)).mean(axis=0) for topic in TOPICS])
    cosines = space.vectors(words) @ centres.T
    assert cosines.max(axis=1).min() > 0.1
    return cosines.argmax(axis=1).tolist()


def test_a_translation_places_a_word_that_the_corpus_lacks(space):
    assert nearest_topics(space, *ONLY_IN_ENCODER) == [0, 1, 2]


def test_inflected_forms_place_a_word_that_the_encoder_lacks(space):
    assert nearest_topics(space, "tencere", "pişirmek", "İzmir") == [1, 1, 2]


def test_a_root_places_a_word_that_both_lack(space):
    assert nearest_topics(space, "gemici") == [2]


def test_case_and_inflection_make_no_difference(space):
    np.testing.assert_allclose(
        space.vectors(["FIRIN", "gemilerimizden", "İZMİR'E"]),
        space.vectors(["fırın", "gemi", "izmir"]),
        atol=1e-6,
    )


def test_a_name_that_no_text_mentions_stays_unknown(space):
    assert not space.vectors(["Armutçayırı"]).any()


def test_a_second_run_encodes_nothing_and_gives_the_same_files(trained, context, monkeypatch):
    monkeypatch.delattr(PhraseEncoder, "_run")
    build_space(context)
    first, second = (
        {path.name: path.read_bytes() for path in folder.glob("space-*")}
        for folder in (trained / "model", context.out)
    )
    assert first and first == second


def test_a_corpus_without_words_is_refused(context):
    context.shards[0].write_text("1 2 3")
    with pytest.raises(OsimlintError, match="no training text"):
        build_space(context)


def test_another_kind_of_encoder_is_refused(context):
    save_file({"lm_head.bias": torch.zeros(1)}, f"{context.sentence_encoder}/model.safetensors")
    with pytest.raises(OsimlintError, match="not a BERT sentence encoder"):
        build_space(context)


SCENES = [
    ("aşçı yemeği {} pişirdi", ["tencerede", "tavada", "fırında", "kazanda"]),
    ("çocuk bütün gün {} bekledi", ["pencerede", "kapıda", "bahçede", "salonda"]),
    ("kaptan dün {} uyudu", ["gemide", "teknede", "limanda", "adada"]),
]


def unigram_tokenizer(texts):
    marks = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    words = [f"▁{word}" for word in re.findall(r"\w+", " ".join(texts))]
    pieces = [*marks, *sorted({"▁", *words, *"".join(texts).replace(" ", "")})]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], unk_id=3))
    tokenizer.normalizer = normalizers.Replace(" ", "▁")
    tokenizer.add_special_tokens(marks)
    tokenizer.post_processor = processors.TemplateProcessing(
        [{"ids": [0]}, {"seq": "A"}, {"ids": [2]}]
    )
    return tokenizer


def test_a_whole_model_is_trained_and_its_tagger_learns(osimlint, train, tmp_path, write_roberta):
    rng = random.Random(0)

    def sentence():
        scene, places = rng.choice(SCENES)
        if rng.random() < 0.02:  # Calibration needs right words that look wrong, too.
            places = ["kapıda", "tavada", "adada", "havada", "odada", "yapıda"]
        return scene.format(rng.choice(places)).capitalize() + "."

    documents = [" ".join(sentence() for _ in range(4)) for _ in range(3000)]
    (tmp_path / "corpus.txt").write_text("\n\n".join(documents), encoding="utf-8")
    for name in ("encoder", "sentences"):
        (tmp_path / name).mkdir()
    tokenizer = unigram_tokenizer([*documents, *["кошка спит дома"] * 9])
    write_roberta(tmp_path / "encoder", tokenizer, 32)
    write_encoder(tmp_path / "sentences")
    command = "corpus.txt --language tr --out model --steps 500 --jobs 1"
    train(tmp_path, *command.split(), "--encoder", "encoder", "--sentence-encoder", "sentences")
    kept = Tokenizer.from_file(str(tmp_path / "model/tokenizer.json")).compile().get_vocab()
    assert "ш" in tokenizer.compile().get_vocab().keys() - kept.keys()

    def margin(written, other):
        text = f"Aşçı yemeği {written} pişirdi."
        shown = osimlint("explain", "--model", "model", "--language", "tr", "--word", written, text)
        [row] = [line for line in shown.stdout.splitlines() if line.startswith(other)]
        return float(row.split()[5])

    # The encoder is random and frozen, so only the adapters can have learned what cooks use.
    assert margin("pencerede", "tencerede") > margin("tencerede", "pencerede") + 0.5
    wrong = osimlint("train", "corpus.txt", "--from", "model", "--language", "en", "--out", "new")
    assert "is a model for tr" in wrong.stderr
