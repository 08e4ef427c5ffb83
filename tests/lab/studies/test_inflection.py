"""`osimlint study inflection`, on two made-up languages whose endings tell all there is to tell."""

from itertools import product

import pytest

STEMS = ["".join(letters) for letters in product("ptk", "aei", "lrn", "bd")]
# The root ends in o, which only the nominative keeps. Dative and ablative are spelt alike.
CASES = {"NOM;SG": "o", "ACC;SG": "um", "DAT;PL": "yx", "ABL;PL": "yx"}


@pytest.fixture(autouse=True)
def _tables(write):
    forms = [[f"{s}o", s + ending, f"N;{tags}"] for s in STEMS for tags, ending in CASES.items()]
    write("cases.tsv", [*forms, ["bono", "bona", "ADJ;NOM;SG"]])
    write("singular.tsv", [[stem, stem, "N;SG"] for stem in STEMS])
    write("plural.tsv", [[stem, f"{stem}s", "N;PL"] for stem in STEMS])


def test_unseen_nouns_are_analysed_as_far_as_their_forms_allow(study):
    nouns = ["--nouns", "Plain", "singular.tsv", "plural.tsv", "--nouns", "Cased", "cases.tsv"]
    results, _ = study("inflection", *nouns, "--folds", 2, "--epochs", 30)
    plain, cased = results["Plain"], results["Cased"]
    assert (cased["lemmas"], cased["forms"], cased["readings"]) == (54, 162, 216)
    assert list(plain["fields"]) == ["root", "suffix", "number"]
    for field, language in product(plain["fields"], (plain, cased)):
        assert set(language["fields"][field]["recall"].values()) == {1}
    for field in (cased["fields"]["case"], cased["fields"]["karaka"]):
        assert (field["ambiguous"], field["ceiling"]) == (1 / 3, 0.75)
        assert (field["recall"]["LSTM"], field["possible"]["LSTM"]) == (0.75, 1)


def test_no_lemma_is_tested_that_was_trained_on(run, write):
    write(
        "suppletive.tsv",
        [[f"root{n}", form, "N"] for n, s in enumerate(STEMS) for form in (s, s + "s")],
    )
    _, tables, _ = run(
        "inflection", "--nouns", "Odd", "suppletive.tsv", "--folds", 2, "--epochs", 1
    )
    assert tables.splitlines()[2].split()[:3] == ["recall,", "rules", "0.0"]


def test_refusals(refusal, write):
    write("verbs.tsv", [["go", "went", "V;PST"]])
    assert "has no nouns" in refusal("inflection", "--nouns", "English", "verbs.tsv")
    assert "a language's name and then" in refusal("inflection", "--nouns", "cases.tsv")
    assert "too few" in refusal("inflection", "--nouns", "Cased", "cases.tsv", "--folds", 60)
