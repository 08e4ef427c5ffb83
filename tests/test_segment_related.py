import json
import lzma
import random

import pytest

import osimlint as api
from osimlint.lab.words.segmentation import segmenter
from osimlint.lexicon.similarity import editsim, over_ft23, region
from osimlint.model.packs import pack_folder

# In MorphoLex's syntax, the analyses that the paper's text and Table 7 tell of.
MORPHOLEX = """\
activism\t{(act)}>ive>>ism>
activist\t{(act)}>ive>>ist>
atheist\t<a<(theo)>ist>
theist\t(theo)>ist>
Athens\t(athens)
Bucharest\t(bucharest)
Cambodia\t(cambodia)
Cambodian\t(cambodia)>n>
dog\t(dog)
dogs\t(dog)
physics\t(phys)>ics>
psychologically\t{(psycho)(log)>ic>>al>}>ly>
cinematograph\t{(cinema)}>tograph>
coherency\t<co<(here)>ance>>y>
teacher\t(teach)>er>
Iraqi\t(iraq)>i>
"""


@pytest.fixture(scope="module")
def morpholex(tmp_path_factory):
    path = tmp_path_factory.mktemp("morpholex") / "morpholex.txt"
    path.write_text(MORPHOLEX)
    return path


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


@pytest.mark.parametrize(
    ("a", "b", "roots"),
    [
        ("activism", "activist", ("act",)),
        ("atheist", "theist", ("theo",)),
        ("athene", "athens", ()),
        ("bucharest", "bucharesti", ("bucharest",)),
        ("cambodia", "cambodian", ("cambodia",)),
        ("dog", "dogs", ("dog",)),
        ("psychophysics", "physics", ("phys", "physics")),
    ],
)
def test_the_papers_table_7(morpholex, a, b, roots):
    assert api.related(a, b, morpholex=morpholex).shared_roots == roots


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [
        ("hyphens", "_un_self_con_scious_ness"),
        ("morphemes", "-un_self_conscious+ness"),
        ("roots", "_self_conscious"),
    ],
)
def test_the_papers_table_16(osimlint, scheme, expected):
    done = osimlint("segment", "--scheme", scheme, "Unselfconsciousness")
    assert (done.returncode, done.stdout) == (0, f"Unselfconsciousness\t{expected}\n")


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
    rng, syllables = random.Random(0), segmenter("hyphens", pack_folder())
    for _ in range(300):
        word = "".join(rng.choices(["con", "tion", "a", "str", "-", "'", "ß", "語"], k=5))
        assert "".join(unit[1:] for unit in syllables(word)) == word


def test_control_characters_are_not_sent_to_the_terminal(osimlint):
    assert "\x1b" not in osimlint("segment", "red\x1b[31m").stdout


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


def test_a_pair_reads_the_same_from_the_command_and_the_api(osimlint):
    fields = json.loads(osimlint("related", "Soufflé", "shuffle", "--format", "json").stdout)
    pair = api.related("souffle", "shuffle")
    assert pair.relatedness == fields["relatedness"] < api.related("cat", "dog").relatedness
    assert fields["words"] == ["souffle", "shuffle"]
    assert (fields["region"], fields["over_ft23_region"]) == ("OSIM-UNR Q4", "OSIM-UNR Q3")
    assert fields["shared_roots"] == []


def test_an_unknown_word_has_no_relatedness(osimlint):
    lines = osimlint("related", "qwzxv", "teacher").stdout.splitlines()
    assert lines[0].split() == ["relatedness", "unknown"]
    assert api.related("teachers", "teaching").shared_roots == ("teach",)


def test_one_word_gets_neighbours_and_unrelated_lookalikes(osimlint):
    around = api.related("souffles", count=40)
    scores = [pair.relatedness for pair in around.neighbours]
    assert scores == pytest.approx(sorted(scores, reverse=True), abs=1e-3)
    assert len(scores) == 40
    assert "souffle" not in [pair.words[1] for pair in around.neighbours]
    assert around.unrelated_lookalikes
    assert all(p.relatedness < 0.25 and p.editsim >= 0.5 for p in around.unrelated_lookalikes)
    neighbours, lookalikes = osimlint("related", "souffle", "-n", 5).stdout.split("\n\n")
    assert len(neighbours.splitlines()) == 2 + 5
    assert "\nshuffle " in lookalikes


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["related", "qwzxv"], "knows neither 'qwzxv' nor its roots"),
        (["related", "a" * 101, "b"], "from 1 to 100 letters"),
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
