"""`osimlint train space`, and `osimlint evaluate space` on what it makes."""

import json
import random

import pytest

TOPICS = [
    ["singer", "dancing", "music", "melody", "rhythmic", "guitars", "harmony", "unmusical"],
    ["sailor", "shipping", "harbor", "anchored", "voyage", "stormy", "decks", "reloaded"],
]
QUICK = ["--dimensions", "10", "--learning-rate", "0.1", "--epochs", "4", "--jobs", "1"]
RATED = "w1\tw2\tgold\n" + "".join(
    f"{first}\t{second}\t{0.9 if ours is theirs else 0.1}\n"
    for ours in TOPICS
    for theirs in TOPICS
    for first, second in zip(ours[:4], theirs[4:], strict=True)
)
# The corpus lacks "musics" and "qqq". Only the first is built from anything that it has.
UNSEEN = "w1\tw2\tgold\nmusics\tmelody\t0.9\nqqq\tmelody\t0.1\n"


@pytest.fixture(autouse=True)
def _files(tmp_path):
    rng = random.Random(0)
    documents = (" ".join(rng.choices(rng.choice(TOPICS), k=200)) for _ in range(300))
    (tmp_path / "corpus.txt").write_text("\n\n".join(documents))
    (tmp_path / "rated.csv").write_text(RATED)
    (tmp_path / "unseen.csv").write_text(UNSEEN)


def train(osimlint, out, *options):
    done = osimlint("train", "space", "corpus.txt", "--out", out, *QUICK, *options)
    assert done.returncode == 0, done.stderr


def test_every_kind_learns_the_topics_and_only_subwords_know_unseen_words(osimlint, tmp_path):
    kinds = ["ft-cg", "ft-hyp", "ft-m", "word"]
    for kind in kinds:
        train(osimlint, kind, "--kind", kind)
    train(osimlint, "ft-mr", "--objective", "skipgram", "--export", "roots.vec")
    spaces = ["--space", *kinds, "ft-mr", "roots.vec", "--format", "json", "--plots", "plots"]
    report = json.loads(osimlint("evaluate", "space", "rated.csv", "unseen.csv", *spaces).stdout)

    sets = {name: report[name]["sets"] for name in [*kinds, "ft-mr", "roots.vec"]}
    assert all(each["rated"]["rho"] > 0.8 for each in sets.values())
    assert sets["roots.vec"]["rated"]["mae"] == pytest.approx(sets["ft-mr"]["rated"]["mae"], 1e-4)
    unknown = {name: each["unseen"]["unknown_pairs"] for name, each in sets.items()}
    assert unknown == dict.fromkeys(sets, 0.5) | {"word": 1, "roots.vec": 1}
    assert (tmp_path / "plots/affixes.png").read_bytes().startswith(b"\x89PNG")


def test_a_space_is_not_scored_on_another_language(osimlint):
    train(osimlint, "english", "--kind", "word")
    refused = osimlint("evaluate", "space", "rated.csv", "--space=english", "--language=tr")
    assert refused.returncode == 2
    assert "is for English, but the language is Turkish" in refused.stderr


def test_one_thread_and_one_seed_give_the_same_vectors(osimlint, tmp_path):
    for out, seed in (("a", 1), ("b", 1), ("c", 2)):
        train(osimlint, out, "--kind", "word", "--seed", seed)
    a, b, c = ((tmp_path / out / "vectors.npy").read_bytes() for out in "abc")
    assert a == b != c


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "."], "is not empty"),
        (["--out", "new", "--export", "rated.csv"], "rated.csv exists"),
        (["--out", "new", "--min-count", "999999"], "no training text"),
        (["--out", "new", "--learning-rate", "nan"], "a number above 0"),
        (["--out", "new", "--kind", "word", "--morpholex", "x"], "needs --kind ft-m"),
    ],
)
def test_a_bad_request_is_refused_and_harms_nothing(osimlint, tmp_path, options, message):
    refused = osimlint("train", "space", "corpus.txt", *options)
    assert refused.returncode == 2
    assert message in refused.stderr
    assert (tmp_path / "rated.csv").read_text() == RATED
    assert not list(tmp_path.glob("new/*"))
