"""`osimlint study affixes`, on a space in which each suffix moves a word one way."""

import numpy as np
import pytest

BASES = [f"w{n}" for n in range(24)]
SIZES = {"Ness": 24, "Agt": 22, "With": 20, "Ly": 19}
STUDY = ("affixes", "--pairs", "pairs.tsv", "--space", "toy.vec")


def save_space(write, shift):
    random = np.random.default_rng(0)
    rows = []
    for n, base in enumerate(BASES):
        vector = np.eye(6)[5] + random.normal(0, 0.02, 6)
        rows.append([base, *vector])
        for at, suffix in enumerate(SIZES):
            rows.append(
                [base + suffix, *(vector + np.eye(6)[shift(n, at)] + random.normal(0, 0.02, 6))]
            )
    write("toy.vec", rows, " ")


@pytest.fixture(autouse=True)
def _pairs(write):
    pairs = [[base, base + suffix, suffix, 1] for suffix, n in SIZES.items() for base in BASES[:n]]
    left_out = [["w23", "w23Agt", "Agt", 2], ["unknown", "w23With", "With", 1]]
    write("pairs.tsv", [["base", "derived", "category", "analyses"], *pairs, *left_out])


def test_each_suffix_has_its_own_cluster(study, write):
    save_space(write, lambda base, suffix: suffix)
    write("labels.tsv", [["word", "label"], *([w, "ab"[n < 20]] for n, w in enumerate(BASES))])
    results, tables = study(*STUDY, "--labels", "labels.tsv")
    assert results["toy.vec"]["suffixes"] == {"Ness": 24, "Agt": 22, "With": 20}
    clusterings = results["toy.vec"]["clusterings"]
    assert len({(each["method"], each["normalised"]) for each in clusterings}) == 8
    for each in clusterings:
        assert each["counts"] == [[24, 0, 0], [0, 22, 0], [0, 0, 20]]
        assert (each["purity"], each["dominates"]) == (1, {"Ness": 1, "Agt": 1, "With": 1})
        # The labels differ between the clusters, but the suffix alone accounts for that.
        cross = each["labels"]["labels"]
        assert (cross["counts"], cross["p"]) == ([[20, 4], [20, 2], [20, 0]], 1)
    assert "66 pairs, of which one cluster is 36.4% pure" in tables


def test_pairs_that_differ_only_by_rounding_are_left_out_and_counted(study, write, tmp_path):
    save_space(write, lambda base, suffix: suffix)
    rows = dict(line.split(" ", 1) for line in (tmp_path / "toy.vec").read_text().splitlines())
    for base, noise in zip(BASES[:5], [0, 0, 1e-6, 1e-6, 1e-6], strict=True):
        rows[base + "Ness"] = " ".join(str(float(cell) + noise) for cell in rows[base].split())
    write("toy.vec", rows.items(), " ")
    results, tables = study(*STUDY)
    assert results["toy.vec"]["suffixes"] == {"Agt": 22, "With": 20, "Ness": 19}
    assert {each["purity"] for each in results["toy.vec"]["clusterings"]} == {1}
    assert "left out 1 pair with an unknown word, and 5 whose words have one vector" in tables


def test_roles_and_relations_that_explain_the_clusters(study, write):
    save_space(write, lambda base, suffix: base % 3)
    kinds = [(base, n % 3) for n, base in enumerate(BASES)]
    synset = "<SYNSET><ID>id-{0}</ID><SYNONYM><LITERAL>{0}</LITERAL></SYNONYM></SYNSET>"
    write("kenet.xml", [["<SYNSETS>", *map(synset.format, BASES), "</SYNSETS>"]])
    frames = [f'<FRAMESET id="id-{w}"><ARG function="role{k}"/></FRAMESET>' for w, k in kinds]
    write("frames.xml", [["<FRAMES>", *frames, "</FRAMES>"]])
    words = [*kinds, ("w0Ness", 0), ("w1Ness", 0)]
    write("ud.conllu", [[1, f"{w}s", w, *"____", f"relation{k}", *"__"] for w, k in words])
    labels = ["--propbank", "frames.xml", "--kenet", "kenet.xml", "--treebank", "ud.conllu"]
    first = study(*STUDY, *labels)[0]["toy.vec"]["clusterings"][0]
    assert first["purity"] == pytest.approx(24 / 66)
    for name in ("roles", "relations"):
        cross = first["labels"][name]
        assert (cross["pairs"], cross["cramers_v"], cross["p"]) == pytest.approx((66, 1, 0.005))
    assert first["labels"]["shared relations"]["pairs"] == 1


def test_refusals(refusal, write):
    write("toy.vec", [["other", 1, 0]], " ")
    assert "lacks a word of 67" in refusal(*STUDY)
    assert "two suffixes" in refusal(*STUDY, "--suffixes", 1)
    assert "no column word or label" in refusal(*STUDY, "--labels", "pairs.tsv")
    assert "cannot be read as PropBank" in refusal(*STUDY, "--propbank", "pairs.tsv")
    write("frames.xml", [["<FRAMES><FRAMESET/></FRAMES>"]])
    assert "needs --kenet" in refusal(*STUDY, "--propbank", "frames.xml")
