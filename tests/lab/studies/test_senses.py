"""`osimlint study senses`, on sentences in which the next word gives the sense away."""

import pytest

HUNDRED = [("yüz", "yüz+NUM+CARD", "hundred"), ("kişi", "kişi+NOUN+A3SG+PNON+NOM", "person")]
FACE = [("yüz", "yüz+NOUN+A3SG+PNON+NOM", "face"), ("yıkadı", "yıka+VERB+POS+PAST", "wash")]
QUOTE = ('"', '"+PUNC', "_")
# A quarter of the 40 words have a rarer sense than their root's commonest, or an unseen root.
SENTENCES = [[QUOTE, *HUNDRED]] * 12 + [[QUOTE, *FACE]] * 6
SENTENCES += [[(word, f"{word}+NOUN+A3SG", word)] for word in ("ev", "su", "el", "at")]


@pytest.fixture(autouse=True)
def _files(write):
    rows = [[at, *token] for at, sentence in enumerate(SENTENCES) for token in sentence]
    write("corpus.tsv", [["sentence", "word", "analysis", "sense"], *rows])
    write("surface.vec", [["yüz", 1, 1], ["kişi", 1, 0], ["yıkadı", 0, 1]], " ")
    write("root.vec", [["yüz", 1, 1], ["kişi", 1, 0], ["yıka", 0, 1], ["ev", 1, 2]], " ")


def test_every_method_learns_what_the_baseline_cannot(study):
    spaces = ["--surface", "surface.vec", "--root", "root.vec"]
    result, _ = study("senses", "corpus.tsv", *spaces, "--folds", 3)
    assert (result["words"], result["unseen_senses"]) == (40, 0.1)
    assert result["unknown_vectors"] == {"surface": 4 / 40, "root": 3 / 40}
    baseline = result["scores"].pop("most frequent sense")
    assert (baseline["error"], baseline["ambiguous_error"]) == (10 / 40, 6 / 18)
    assert len(result["scores"]) == 20
    for name, score in result["scores"].items():
        assert (score["error"], score["seen_error"], score["p"]) == (4 / 40, 0, 0.5**6), name


def test_the_window_limits_what_is_seen(run, write):
    gap = ("de", "de+CONJ", "_")
    sentences = [
        [("yüz", "yüz+NOUN", sense), gap, (cue, f"{cue}+NOUN", "_")]
        for sense, cue in [("hundred", "kişi")] * 12 + [("face", "su")] * 6
    ]
    rows = [[at, *token] for at, sentence in enumerate(sentences) for token in sentence]
    write("far.tsv", [["sentence", "word", "analysis", "sense"], *rows])
    for window, error in {1: "33.3", 2: "0.0"}.items():
        _, tables, _ = run("senses", "far.tsv", "--methods", "method6", "--window", window)
        assert tables.splitlines()[3].split()[:2] == ["method6", error]


def test_refusals(refusal):
    assert "needs --root" in refusal("senses", "corpus.tsv", "--methods", "root-lp")
    assert "choose from method1" in refusal("senses", "corpus.tsv", "--methods", "best")
    assert "fewer --folds" in refusal("senses", "corpus.tsv", "--folds", 50)
    assert "names no column sentence" in refusal("senses", "root.vec")
