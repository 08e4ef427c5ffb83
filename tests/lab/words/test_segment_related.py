import json
import lzma
import random
from pathlib import Path

import pytest

from osimlint.lab.words.segmentation import segmenter
from osimlint.lexicon.similarity import editsim, over_ft23, region

# In MorphoLex's syntax, the analyses that the paper's text and Table 7 tell of.
MORPHOLEX = """\
dog\t(dog)
dogs\t(dog)
physics\t(phys)>ics>
psychologically\t{(psycho)(log)>ic>>al>}>ly>
cinematograph\t{(cinema)}>tograph>
coherency\t<co<(here)>ance>>y>
teacher\t(teach)>er>
"""


@pytest.mark.parametrize(
    ("a", "b", "by_edits", "by_overlap"),
    [
        ("car", "bar", 0.67, 0.43),
        ("verbaliser", "verbalizer", 0.90, 0.75),
        ("aerobics", "heroin", 0.50, 0.23),
        ("natural", "contrary", 0.25, 0.07),
        ("göz", "gözlükçülük", 0.27, 0.71),
        ("legging", "begging", 0.86, 0.73),
        ("condor", "condom", 0.83, 0.69),
        ("converse", "conserve", 0.75, 0.53),
    ],
)
def test_the_papers_table_6(a, b, by_edits, by_overlap):
    assert (round(editsim(a, b), 2), round(over_ft23(a, b), 2)) == (by_edits, by_overlap)
    assert (editsim(b, a), over_ft23(b, a)) == (editsim(a, b), over_ft23(a, b))


def test_ngrams_overlap_as_in_the_papers_table_3(osimlint):
    done = osimlint("segment", "--scheme=ngrams", "--format=json", stdin="\ufeffglowing\r\nslowing")
    glowing, slowing = (each["units"] for each in json.loads(done.stdout))
    assert glowing[:5] == ["<gl", "<glo", "<glow", "<glowi", "glo"]
    assert (len(glowing), len({*glowing} & {*slowing})) == (22, 14)


def test_the_stack_inflects_looks_up_and_tries_affixes(osimlint, tmp_path):
    saved = lzma.compress(MORPHOLEX.replace("\n", "\r\n").encode("utf-16"))
    (tmp_path / "m.txt.xz").write_bytes(saved)
    words = ["coherency", "dogs", "mice", "cinematographers", "psychophysics", "qwzx"]
    done = osimlint("segment", "--morpholex", "m.txt.xz", *words)
    assert done.stdout.split()[1::2] == [
        *("-co_here+ance+y", "_dog+s", "_mouse+s", "_cinema+tograph+er+s"),
        *("_psycho_phys+ics", "_qwzx"),
    ]


def test_syllables_spell_the_word():
    rng, syllables = random.Random(0), segmenter("hyphens", Path())
    for _ in range(300):
        word = "".join(rng.choices(["con", "tion", "a", "str", "-", "'", "ß", "語"], k=5))
        assert "".join(unit[1:] for unit in syllables(word)) == word


@pytest.mark.parametrize(
    ("relatedness", "similarity", "expected"),
    [
        (0.18, 0.77, "OSIM-UNR Q4"),
        (0.0, 0.75, "OSIM-UNR Q4"),
        (0.22, 0.5, "OSIM-UNR Q3"),
        (0.75, 0.75, "OSIM-HREL"),
        (0.1, 0.1, "ODIS-UNR"),
        (0.9, 0.0, "ODIS-HREL"),
        (0.25, 0.9, None),
        (0.1, 0.25, None),
        (0.9, 0.6, None),
    ],
)
def test_regions(relatedness, similarity, expected):
    assert region(relatedness, similarity) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["related", "dog", "--model", "."], "not a model folder"),
        (["segment", "dog", "--morpholex", "words.txt"], "not a MorphoLex file"),
        (["segment", "dog", "--morpholex", "m.txt", "--wordnet", "."], "no WordNet database"),
    ],
)
def test_bad_input_is_named(osimlint, tmp_path, arguments, message):
    (tmp_path / "words.txt").write_text("dog\ncat\n")
    (tmp_path / "m.txt").write_text(MORPHOLEX)
    done = osimlint(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr
