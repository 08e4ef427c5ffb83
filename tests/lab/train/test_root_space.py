import random
import shutil
from pathlib import Path

import fasttext
import numpy as np
import pytest

from osimlint.errors import OsimlintError
from osimlint.lab.train.space import corpus
from osimlint.lab.train.space.embedding import UnitAlphabet, run_fasttext
from osimlint.lab.train.space.shipped import train_space
from osimlint.lab.wordnet import open_wordnet
from osimlint.languages.en.recipe.morphology import compile_morphology
from osimlint.languages.morphology import load_analyser
from osimlint.model.space import RootSpace

# Refining removes the strongest directions, which of three topics would leave nothing.
TOPICS = [
    ["guitar", "dance", "dancer", "dancers", "music", "song", "rhythm", "Seville", "style"],
    ["flower", "flowers", "plant", "pink", "garden", "seed", "leaf", "soil", "color"],
    ["ship", "sail", "harbor", "anchor", "deck", "crew", "wave", "storm", "mast"],
    ["court", "judge", "law", "jury", "trial", "lawyer", "verdict", "witness", "appeal"],
    ["oven", "bread", "butter", "soup", "salt", "cook", "flour", "sugar", "meal"],
    ["planet", "orbit", "star", "comet", "moon", "galaxy", "telescope", "sun", "eclipse"],
]
ABSENT_FROM_CORPUS = ["flamenco", "carnation", "colour", "zzyzx"]
WORDS = [word for topic in TOPICS for word in topic if word.islower()] + ABSENT_FROM_CORPUS


@pytest.fixture(scope="module")
def wordnet():
    return open_wordnet(Path("/usr/share/wordnet"))


def train(folder, wordnet, seed=0):
    out = folder / "model"
    analyser = load_analyser(out, "en")
    shards = [folder / "corpus.txt"]
    train_space(shards, out, folder / "work", analyser, seed=seed, threads=1, wordnet=wordnet)
    return {path.name: path.read_bytes() for path in out.glob("space-*")}


@pytest.fixture(scope="module")
def trained(tmp_path_factory, wordnet):
    folder = tmp_path_factory.mktemp("space")
    rng = random.Random(0)
    documents = (" ".join(rng.choices(rng.choice(TOPICS), k=400)) for _ in range(400))
    (folder / "corpus.txt").write_text("\n\n".join(documents))
    compile_morphology(folder / "model", wordnet, dict.fromkeys(WORDS, 100))
    (folder / "model/words.txt").write_text("\n".join(WORDS) + "\n")
    train(folder, wordnet)
    return folder


@pytest.fixture
def copy(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "copy")


def load(folder):
    return RootSpace.load(folder / "model", load_analyser(folder / "model", "en"))


@pytest.fixture(scope="module")
def space(trained):
    return load(trained)


def nearest_topic(space, word):
    return np.argmax([(space.vectors(topic) @ space.vectors([word])[0]).mean() for topic in TOPICS])


def test_words_of_one_topic_are_closer_than_words_of_two(space):
    vectors = space.vectors([word for topic in TOPICS for word in topic])
    topic = np.repeat(range(len(TOPICS)), len(TOPICS[0]))
    cosines, same = vectors @ vectors.T, topic[:, None] == topic
    assert cosines[same].mean() > cosines[~same].mean() + 0.5


def test_a_definition_places_a_word_that_the_corpus_lacks(space):
    assert [nearest_topic(space, word) for word in ("flamenco", "carnation")] == [0, 1]


def test_an_unseen_word_takes_the_vector_of_its_roots(space):
    np.testing.assert_allclose(*space.vectors(["anchorless", "anchor"]), atol=1e-6)


def test_case_accents_dialect_and_inflection_make_no_difference(space):
    np.testing.assert_allclose(
        space.vectors(["SÉVILLE", "colour", "dancers", "Guitars"]),
        space.vectors(["seville", "color", "dancer", "guitar"]),
        atol=1e-6,
    )


def test_rows_have_unit_length_unless_nothing_is_known(space):
    vectors = space.vectors(["guitar", "Seville", "ship-song", "asdfgh", "zzyzx", ""])
    assert vectors.dtype == np.float32
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), [1, 1, 1, 0, 0, 0], atol=1e-6)
    assert space.vectors([]).shape == (0, vectors.shape[1])


def test_listed_words_are_served_without_an_analyser(trained, space):
    by_id = space.vectors_by_id(np.arange(len(WORDS), dtype=np.uint16))
    np.testing.assert_array_equal(RootSpace.load(trained / "model", None).vectors(WORDS), by_id)


def test_share_root_agrees_with_the_analyser(space):
    assert space.share_root(WORDS.index("dancers"), WORDS.index("dance"))
    for a, first in enumerate(WORDS):
        for b, second in enumerate(WORDS):
            shared = set(space.roots(first)) & set(space.roots(second))
            assert space.share_root(a, b) == bool(shared)


def test_the_seed_decides_the_files(copy, wordnet):
    before = {path.name: path.read_bytes() for path in (copy / "model").glob("space-*")}
    assert train(copy, wordnet, seed=1) != before
    shutil.rmtree(copy / "work")
    assert train(copy, wordnet, seed=0) == before


def test_a_second_run_redoes_neither_reading_nor_training(copy, wordnet, monkeypatch):
    monkeypatch.delattr(corpus, "documents")
    monkeypatch.delattr(fasttext, "train_unsupervised")
    (copy / "model/space-vectors.npy").unlink()
    train(copy, wordnet)
    assert nearest_topic(load(copy), "anchor") == 2


def test_a_corpus_of_a_few_words_is_enough(copy, wordnet):
    (copy / "corpus.txt").write_text("A guitar and a song.")
    train(copy, wordnet)
    assert load(copy).vectors(["guitar"]).any()


def test_a_corpus_without_words_is_refused(copy, wordnet):
    (copy / "corpus.txt").write_text("1 2 3")
    with pytest.raises(OsimlintError, match="no training text"):
        train(copy, wordnet)


def test_fasttext_sees_exactly_a_words_units_and_the_word_itself(tmp_path):
    units = [[f"_{number}", f"+{number % 7}"] for number in range(100)] + [["_0", "+0"], []]
    alphabet = UnitAlphabet(units)
    (tmp_path / "text").write_bytes(b" ".join(alphabet.tokens) + b"\n")
    model = run_fasttext(tmp_path / "text", alphabet.settings | {"dim": 2, "epoch": 1}, threads=1)
    rows = {unit: model.get_subword_id(each) for unit, each in alphabet.characters.items()}
    seen = [model.get_subwords(token, "replace")[1].tolist() for token in alphabet.tokens]
    assert [each[1:] for each in seen] == [[rows[unit] for unit in word] for word in units]
    assert len({each[0] for each in seen} | set(rows.values())) == len(units) + len(rows)


def test_a_damaged_space_names_the_remedy(copy):
    (copy / "model/space-rows.npy").write_bytes(b"")
    with pytest.raises(OsimlintError, match="osimlint train"):
        load(copy)


def test_a_space_built_for_another_word_list_is_refused(copy):
    (copy / "model/words.txt").write_text("guitar\n")
    with pytest.raises(OsimlintError, match="another word list"):
        load(copy).vectors(["guitar"])
