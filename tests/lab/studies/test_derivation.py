"""`osimlint study derivation`, on vectors at known angles."""

import math

import pytest

HEADER = ["Noun", "Denominal(s)", "Non-denominal(s)", "Other(s)"]
TRIPLETS = [HEADER, *([f"né{n}", f"d{n}", f"near{n} lost", f"far{n}"] for n in range(6))]


@pytest.fixture(autouse=True)
def _files(write):
    # From its base, a derived word is further than one sibling, and nearer than the two's mean.
    rows = []
    for n in range(6):
        angles = {"né": 0, "d": 30 + n, "near": 10, "far": 90}
        for word, angle in angles.items():
            turn = math.radians(angle + 7 * n)
            rows.append([f"{word}{n}", math.cos(turn), math.sin(turn), 0])
    write("angles.vec", rows, " ")
    write("triplets.csv", [*TRIPLETS, ["né0", "lost", "far0", ""]], ",")


def test_the_weak_hypothesis_holds_and_the_strong_fails(study):
    results, tables = study("derivation", "--triplets", "triplets.csv", "--space", "angles.vec")
    result = results["spaces"]["angles.vec"]
    assert (results["triplets"], len(result["triplets"])) == (7, 6)
    weak, strong = result["given"]["weak"], result["given"]["strong"]
    assert (weak["cliffs_delta"], strong["cliffs_delta"]) == (1, -1)
    # All six ranks are on one side: z = (21 - 10.5) / sqrt(22.75).
    assert (weak["p"], strong["p"]) == pytest.approx((0.01385, 0.98615), abs=1e-5)
    # The points lie along an arc, and its second component holds under a third of the variance.
    assert (result["given"]["dimensions"], result["reduced"]["dimensions"]) == (3, 1)
    assert "0.014   1.00 (large)" in tables


@pytest.mark.parametrize(
    ("separator", "encoding", "letter"), [(";", "utf-8-sig", "é"), ("\t", "utf-16", "e\u0301")]
)
def test_a_table_as_spreadsheets_save_it(run, write, separator, encoding, letter):
    rows = [[cell.replace("é", letter) for cell in row] for row in TRIPLETS]
    write("saved.csv", rows, separator, encoding, "\r\n")
    write("clean.csv", TRIPLETS, ",")
    saved = run("derivation", "--triplets", "saved.csv", "--space", "angles.vec")
    assert saved == run("derivation", "--triplets", "clean.csv", "--space", "angles.vec")
    assert saved[0] == 0


def test_hebrew_verbs_are_generated_and_filtered(osimlint, write, tmp_path):
    # "Computerised" attests a verb from "computer". "To a number" is spelt as "to number" is, and
    # attests none. The root of "frame" begins with a sibilant, and that of "date" ends in a final.
    write("text.txt", [["המחשב ממוחשב לחשוב"], ["המספר למספר לספור"], ["המסגרת ממוסגר הסתגר"]])
    tagged = [("תאריכים", "תאריך", "NOUN"), ("לתארך", "תארך", "VERB"), ("האריך", "האריך", "VERB")]
    write("tagged.conllu", [[at, *word, *"______"] for at, word in enumerate(tagged, 1)])
    corpus = ["--corpus", "text.txt", "tagged.conllu"]
    done = osimlint("study", "derivation", "--templates", "he", *corpus, "--out", "found")
    assert done.stdout == "3 triplets attested, of 7 generated\n", done.stderr
    assert (tmp_path / "found/triplets.csv").read_text(encoding="utf-8").split() == [
        "base,derived,siblings",
        "מחשב,למחשב,לחשוב",
        "מסגרת,למסגר,להסתגר",
        "תאריך,לתארך,להאריך",
    ]


def test_refusals(refusal, write, tmp_path):
    write("ansi.csv", TRIPLETS, ",", "cp1252")
    write("short.csv", [*TRIPLETS, ["né0", "d0"]], ",")
    write("few.csv", TRIPLETS[:3], ",")
    for name, cause in {
        "ansi.csv": "save it as UTF-8",
        "short.csv": "short.csv:8: expected 3 cells",
        "few.csv": "2 triplets, too few",
    }.items():
        assert cause in refusal("derivation", "--triplets", name, "--space", "angles.vec")
    corpus = ["--corpus", "few.csv", "--space", "angles.vec"]
    assert "needs --templates or --language" in refusal("derivation", *corpus)
    assert "not a file of templates" in refusal("derivation", *corpus, "--templates", "few.csv")
    assert "is not empty" in refusal("derivation", *corpus, "--language", "en", "--out", tmp_path)
