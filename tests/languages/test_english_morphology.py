import random
import string
import subprocess
import sys
from pathlib import Path

import pytest

from osimlint.errors import OsimlintError
from osimlint.lab.wordnet import open_wordnet
from osimlint.languages.en.morphology.steps import Step
from osimlint.languages.en.recipe.morphology import compile_morphology
from osimlint.languages.morphology import load_analyser
from osimlint.languages.morphology.sorted_table import SortedTable, write_table

WORDS = """
    corn corner mange manger ten ant tenant flow flower show shower car pet carpet sea son season
    see seed moth mother numb number new news ear early
    teach teacher teachers dark darkness happy happiness unhappy comply token friend crime criminal
    self conscious unselfconscious unselfconsciousness destroy destruction describe description
    hop hope hoping hopping carry carried mouse mice go went build building buildings dog can do
    color colour colours center centre organize organise souffle linear well known know
    earth quake earthquake book shelf bookshelf case bookcase house boathouse boat farm farmhouse
    biology over language lan gauge elegant elegance
"""
VOCABULARY = dict.fromkeys(WORDS.split(), 500) | {"his": 90_000, "hi": 200}


@pytest.fixture(scope="module")
def wordnet():
    return open_wordnet(Path("/usr/share/wordnet"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory, wordnet):
    out = tmp_path_factory.mktemp("model")
    compile_morphology(out, wordnet, VOCABULARY)
    return out


@pytest.fixture(scope="module")
def analyser(folder):
    return load_analyser(folder, "en")


@pytest.mark.parametrize(
    ("word", "expected"),
    {
        "teachers": "_teach+er+s",
        "darkness": "_dark+ness",
        "happiness": "_happy+ness",
        "unhappy": "-un_happy",
        "unselfconsciousness": "-un_self_conscious+ness",
        "description": "_describe+ion",
        "destruction": "_destroy+ion",
        "hoping": "_hope+ing",
        "hopping": "_hop+ing",
        "carried": "_carry+ed",
        "mice": "_mouse+s",
        "went": "_go+ed",
        "colours": "_color+s",
        "centre": "_center",
        "earthquake": "_earth_quake",
        "biology": "_bio_log+y",
        "Soufflé": "_souffle",
        # The rest are not in the vocabulary.
        "complier": "_comply+er",
        "Newtonian": "_newton+ian",
        "tokenizers": "_token+ize+er+s",
        "unfriendable": "-un_friend+able",
        "bookhouse": "_book_house",
        "overteach": "_over_teach",
        "non-linear": "-non_linear",
        "dog-friend": "_dog_friend",
        "dog’s": "_dog+'s",
        "can't": "_can+n't",
    }.items(),
)
def test_analyses(analyser, word, expected):
    analysis = analyser.analyse(word)
    assert (str(analysis), analysis.known) == (expected, True)


@pytest.mark.parametrize(
    "word",
    [
        *("corner", "manger", "tenant", "flower", "shower", "carpet", "season"),
        *("seed", "mother", "number", "news", "early", "his"),
    ],
)
def test_an_accident_of_spelling_is_not_split(analyser, word):
    assert str(analyser.analyse(word)) == f"_{word}"


@pytest.mark.parametrize("word", ["asdfgh", "langauge", "teachersed", "dog-asdfgh", "", "-", "3"])
def test_a_word_with_an_unknown_root_is_unknown(analyser, word):
    assert not analyser.analyse(word).known


@pytest.mark.parametrize(
    ("word", "headword"),
    [("Teachers", "teacher"), ("colour", "color"), ("buildings", "building"), ("mice", "mouse")],
)
def test_the_headword_drops_only_inflection_and_dialect(analyser, word, headword):
    assert analyser.analyse(word).headword == headword


@pytest.mark.parametrize(("others", "expected"), [(3, "_statesman"), (16, "_state_man")])
def test_a_half_of_many_compounds_vouches_for_another(tmp_path, wordnet, others, expected):
    firsts = (
        "boat milk police post fire horse work door mail watch news chair rifle snow cave coach"
    )
    words = [first + last for first in firsts.split()[:others] for last in ("", "man")]
    vocabulary = dict.fromkeys([*words, "man", "state", "statesman"], 500)
    compile_morphology(tmp_path, wordnet, vocabulary)
    assert str(load_analyser(tmp_path, "en").analyse("statesman")) == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("tokeni?ers", "_token+ize+er+s"),
        ("computeri?ed", "_computer+ize+ed"),
        ("euthani?ers", "_euthanize+er+s"),
        ("unchasti?ed", "-un_chastise+ed"),
        ("citi?en", "_citizen"),
    ],
)
def test_ise_and_ize_have_the_same_roots_whichever_is_listed(tmp_path, word, expected):
    roots = "token tokenizer computer computerized euthanize chastise chaste city citizen"
    rows = {root: ["nv", ""] for root in roots.split()} | {"computerize": ["v", "_computer+ize"]}
    write_table(tmp_path / "morphology.tsv", rows)
    analyser = load_analyser(tmp_path, "en")
    assert {str(analyser.analyse(word.replace("?", letter))) for letter in "sz"} == {expected}


def test_words_that_could_each_come_from_the_other_get_one_root(analyser):
    assert analyser.analyse("elegance").roots == analyser.analyse("elegant").roots


def test_any_string_has_a_root_whatever_its_case(analyser):
    rng = random.Random(0)
    pieces = [*VOCABULARY, *string.printable, *"’'-é\u0301\ud800語", "n't", "un", "ing", "s"]
    for _ in range(2000):
        word = "".join(rng.choices(pieces, k=rng.randrange(6)))
        analysis = analyser.analyse(word)
        assert analysis.roots
        assert analyser.analyse(word.upper()) == analysis


def test_productive_affixes_keep_the_roots(analyser):
    rng = random.Random(0)
    for _ in range(200):
        base = rng.choice(["teacher", "earthquake", "friend", "colour", "farmhouse"])
        word = rng.choice(["", "non", "anti", "pseudo-"]) + base + rng.choice(["s", "lessness"])
        assert analyser.analyse(word).roots == analyser.analyse(base).roots, word


def test_a_step_survives_being_written():
    rng = random.Random(0)
    for _ in range(200):
        bases = tuple(rng.sample(sorted(VOCABULARY), rng.randint(1, 2)))
        suffix = rng.choice(["", "ing"])
        inflects = bool(suffix) and rng.random() < 0.5
        step = Step(bases, rng.choice(["", "un"]), suffix, inflects, bases[rng.randrange(3) :])
        assert Step.parse(str(step)) == step


def test_the_table_finds_exactly_its_keys(tmp_path):
    rng = random.Random(0)
    for size in range(1, 40):
        keys = ["".join(rng.choices("abé語", k=rng.randint(1, 4))) for _ in range(2 * size)]
        rows = {key: [key * 2, ""] for key in keys[:size]}
        write_table(tmp_path / f"{size}.tsv", rows)
        table = SortedTable(tmp_path / f"{size}.tsv")
        assert [table.get(key) for key in ["", *keys]] == [rows.get(key) for key in ["", *keys]]


def test_the_order_of_the_vocabulary_does_not_matter(tmp_path, folder, wordnet):
    compile_morphology(tmp_path, wordnet, dict(reversed(VOCABULARY.items())))
    assert (tmp_path / "morphology.tsv").read_text() == (folder / "morphology.tsv").read_text()


def test_analysing_needs_no_nltk(folder):
    script = (
        "import sys, pathlib; sys.modules['nltk'] = None;"
        "from osimlint.languages.morphology import load_analyser;"
        "print(load_analyser(pathlib.Path(sys.argv[1]), 'en').analyse('complier'))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, folder], text=True)
    assert printed.strip() == "_comply+er"


@pytest.mark.parametrize("language", ["xx", "analysis", "", "e.n"])
def test_an_unknown_language_is_named(folder, language):
    with pytest.raises(OsimlintError, match=f"language '{language}'"):
        load_analyser(folder, language)


def test_a_missing_table_names_the_remedy(tmp_path):
    with pytest.raises(OsimlintError, match="osimlint train"):
        load_analyser(tmp_path, "en")
