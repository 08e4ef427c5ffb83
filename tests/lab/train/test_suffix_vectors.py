"""Suffix vectors, on a space of three dimensions: sea, book and occupation."""

from types import SimpleNamespace

import numpy as np
import pytest

from osimlint.errors import OsimlintError
from osimlint.lab.train.space.suffixes import back_off, learn_suffixes, save_suffixes
from osimlint.languages.morphology.analysis import Analysis
from osimlint.model.space import EXTRA_WORDS_FILE, SUFFIXES_FILE, RootSpace, SpaceArrays

SEA, BOOK, OCCUPATION = np.eye(3, dtype=np.float32)
ANALYSES = {
    "gemi": ("gemi", ()),
    "gemiler": ("gemi", ("lAr",)),
    "gemici": ("gemi", ("CH",)),
    "gemiciler": ("gemi", ("CH", "lAr")),
    "kitapçı": ("kitapçı", ("CH",)),
    "kitapçılar": ("kitapçı", ("CH", "lAr")),
    "zzcı": ("zzcı", ("CH",)),
}


def test_a_suffix_weighs_as_much_as_its_words_have_in_common():
    rows = [(("CH", "lHk"), OCCUPATION), (("lAr",), SEA)] * 10 + [(("sHz",), SEA)] * 9
    rows += [(("lHk",), vector) for vector in (SEA, -SEA, BOOK, BOOK)] * 5
    suffixes, vectors = zip(*rows, strict=True)
    weights = np.ones((len(rows), 1), np.float32)
    learned = learn_suffixes(np.array(vectors), suffixes, weights, {"lHk", "sHz"})
    assert {key: vector.tolist() for key, vector in learned.items()} == {
        "CH+lHk": [0, 0, 8],
        "lHk": [0, 2, 0],
    }


def test_only_a_little_known_word_backs_off_to_its_suffix():
    suffixes, confidences = [("CH",), ("CH",), ()], np.array([[1], [0.25], [0]], np.float32)
    moved = back_off(np.array([SEA] * 3), suffixes, confidences, {"CH": OCCUPATION})
    assert moved.tolist() == [[1, 0, 0], [1, 0, 0.75], [1, 0, 0]]


@pytest.fixture
def space(tmp_path):
    def analyse(word):
        headword, suffixes = ANALYSES[word]
        return Analysis(headword, (), (headword,), suffixes, known=True)

    (tmp_path / EXTRA_WORDS_FILE).touch()
    save_suffixes(tmp_path, {"CH": 0.75 * OCCUPATION})
    arrays = SpaceArrays(np.arange(2), np.array([SEA, BOOK], np.int8), None, None)
    analyser = SimpleNamespace(fold=str.lower, analyse=analyse)
    return RootSpace(tmp_path, arrays, analyser, {"gemi": 0, "kitapçı": 1})


def test_an_unlisted_derivative_adds_its_suffix_and_an_inflection_adds_nothing(space):
    np.testing.assert_allclose(
        space.vectors(["gemici", "gemiciler", "gemiler", "kitapçılar", "zzcı"]),
        [[0.8, 0, 0.6], [0.8, 0, 0.6], SEA, BOOK, [0, 0, 0]],
        atol=1e-6,
    )


def test_a_damaged_file_of_suffixes_is_reported(space, tmp_path):
    (tmp_path / SUFFIXES_FILE).write_text('{"CH": [0')
    with pytest.raises(OsimlintError, match="damaged"):
        space.vectors(["gemici"])
