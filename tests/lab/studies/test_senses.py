"""`osimlint study senses`, on sentences in which the next word gives the sense away."""

from itertools import product, starmap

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


SYNSET = (
    "<SYNSET><ID>{}</ID><SYNONYM><LITERAL>{}<SENSE>{}</SENSE></LITERAL></SYNONYM><POS>{}</POS>"
    "<DEF>{}</DEF></SYNSET>"
)
NAMES = ["".join(letters) for letters in product("bçdfk", "aeıou", "lmnr")]


def write_kenet(write, synsets):
    write("kenet.xml", [["<SYNSETS>", *starmap(SYNSET.format, synsets), "</SYNSETS>"]])


@pytest.mark.parametrize("defined_by", ["{}", "{}lar"], ids=["overlap", "vectors"])
def test_the_ranker_picks_unseen_senses_by_their_glosses(study, write, defined_by):
    """Each root is met once, beside a word that only one of its two definitions is about."""
    cues = ["su", "el"]
    senses = list(product(NAMES, enumerate(cues, start=1)))
    write_kenet(write, [(w + cue, w, n, "n", defined_by.format(cue)) for w, (n, cue) in senses])
    rows = [["sentence", "word", "analysis", "sense"]]
    for at, name in enumerate(NAMES):
        cue = cues[at % 2]
        rows += [[at, name, f"{name}+NOUN", name + cue], [at, cue, f"{cue}+NOUN", "_"]]
    write("once.tsv", [*rows, *([f"stop{at}", ".", ".+PUNC", "stop"] for at in range(25))])
    write("cues.vec", [["su", 1, 0], ["sular", 1, 0], ["el", 0, 1], ["ellar", 0, 1]], " ")
    options = ["--kenet", "kenet.xml", "--methods", "ranker", "--folds", 3]
    options += ["--surface", "cues.vec"] * (defined_by != "{}")
    result, _ = study("senses", "once.tsv", *options)
    assert (result["unseen_senses"], result["unlisted_senses"]) == (0.8, 0)
    assert [score["error"] for score in result["scores"].values()] == [0.8, 0.4, 0]


def test_kenet_offers_phrases_infinitives_and_derived_words(study, write):
    literals = ["delik açmak", "bulandırmak", "kitaplık", "(özel isim)", "(tam sayı)"]
    write_kenet(write, [(f"id{n}", literal, 1, "n", "") for n, literal in enumerate(literals)])
    tokens = [
        ("Delik", "delik+NOUN", "id0"),
        ("açtı", "aç+VERB+PAST", "id0"),
        ("bulandırdı", "bulan+VERB^DB+VERB+CAUS+PAST", "id1"),
        ("kitaplığı", "kitap+NOUN^DB+NOUN+NESS+ACC", "id2"),
        ("Haag", "haag+NOUN+PROP", "id3"),
        ("12", "12+NUM", "id4"),
        ("ev", "ev+NOUN", "elsewhere"),
        ("açtı", "açık+ADJ", "id0"),
    ]
    write("few.tsv", [["sentence", "word", "analysis", "sense"], *([0, *t] for t in tokens)])
    result, _ = study("senses", "few.tsv", "--kenet=kenet.xml", "--methods=ranker", "--folds=2")
    assert (result["unseen_senses"], result["unlisted_senses"]) == (1, 2 / 8)


def test_refusals(refusal, write):
    write_kenet(write, [("other", "yüz", 1, "n", "")])
    assert "no sense in the corpus" in refusal("senses", "corpus.tsv", "--kenet", "kenet.xml")
    assert "needs --kenet" in refusal("senses", "corpus.tsv", "--methods", "ranker")
    assert "needs --root" in refusal("senses", "corpus.tsv", "--methods", "root-lp")
    assert "choose from method1" in refusal("senses", "corpus.tsv", "--methods", "best")
    assert "fewer --folds" in refusal("senses", "corpus.tsv", "--folds", 50)
    assert "names no column sentence" in refusal("senses", "root.vec")
