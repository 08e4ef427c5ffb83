"""`osimlint segment` and `related`, with the shipped analyser and root space."""

import json

import pytest

import osimlint as api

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
Iraqi\t(iraq)>i>
"""


@pytest.fixture(scope="module")
def morpholex(tmp_path_factory):
    path = tmp_path_factory.mktemp("morpholex") / "morpholex.txt"
    path.write_text(MORPHOLEX)
    return path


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


def test_control_characters_are_not_sent_to_the_terminal(osimlint):
    assert "\x1b" not in osimlint("segment", "red\x1b[31m").stdout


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


def test_a_word_that_cannot_be_looked_up_is_named(osimlint):
    assert "knows neither 'qwzxv' nor its roots" in osimlint("related", "qwzxv").stderr
    assert "from 1 to 100 letters" in osimlint("related", "a" * 101, "b").stderr


def test_both_spellings_of_a_verb_have_one_root():
    assert api.related("tokenizers", "tokenisers").shared_roots == ("token",)
