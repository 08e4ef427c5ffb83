"""`osimlint evaluate space`, on vectors whose cosines can be worked out by hand."""

import gzip
import json
import struct
from itertools import pairwise

import fasttext
import pytest

from osimlint.errors import OsimlintError
from osimlint.lab.evaluate.space.sets import read_sets
from osimlint.lab.fasttext_file import read_fasttext
from osimlint.lab.word2vec import read_word2vec

# Their cosines with "car": 0.8, 0.6, 0 and -1.
VECTORS = {"car": (1, 0), "auto": (4, 3), "cart": (3, 4), "café": (0, 2), "Scar": (-1, 0)}
ROWS = "".join(f"{word} {x} {y} \n" for word, (x, y) in VECTORS.items())
TEXT = f"5 2\n{ROWS}"
BINARY = b"5 2\n" + b"".join(
    word.encode() + b" " + struct.pack("<2f", *vector) + b"\n" for word, vector in VECTORS.items()
)
SETS = {
    "WordSims-REL-EN.csv": "w1\tw2\tgold\tNote\n"
    "car\tauto\t1\ncar\tcart\t0.2\ncar\tcafé\t0.1\ncar\tvan\t0.9\n",
    "S3-OSimUnrQ3-over_ft23-EN.csv": "w1\tw2\tover_ft23\twn_lch\n"
    "car\tcart\t0.7\t0.2\ncar\tscar\t0.6\t0.2\ncar\tcafé\t0.6\t0.1\ncar\tcarp\t0.5\t0.2\n",
    "S3-OSimBinaryQ4-editsim-EN.csv": "w1\tw2\teditsim\tisrelated\n"
    "car\tcart\t0.75\t1.0\ncar\tscar\t0.75\t0.0\nscar\tcart\t0.8\t1.0\n",
    "S2-OrthographicallySimilarsQ4-editsim-EN.csv": "w1\tw2\teditsim\ncar\tcart\t0.75\n",
    "WordSims-REL-TR.csv": "w1\tw2\tgold\naraba\toto\t1\n",
}


@pytest.fixture(autouse=True)
def _files(tmp_path):
    (tmp_path / "sets").mkdir()
    for name, text in SETS.items():
        (tmp_path / "sets" / name).write_text(text, encoding="utf-8")
    (tmp_path / "toy.vec").write_text(TEXT, encoding="utf-8")


@pytest.fixture
def report(osimlint):
    def run(*arguments):
        done = osimlint("evaluate", "space", *arguments, "--format", "json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def defined(figures):
    return pytest.approx({name: value for name, value in figures.items() if value is not None})


def test_each_task_with_unknown_words_as_errors(report):
    models = report("sets", "--space", "toy.vec")
    binary, unrelated, rated = models["toy.vec"]["sets"].values()
    # The scores are 0.8, 0.6 and 0, and the unknown van gets the wrong end of the scale.
    assert {name: rated[name] for name in rated if name != "orthographic_rho"} == pytest.approx(
        {"rho": 0.632456, "mae": 0.4, "accuracy": 0.5, "f1": 0.5, "precision": 0.5, "recall": 0.5}
        | {"noise": None, "unknown_words": 0.2, "unknown_pairs": 0.25}
        | {"auc": 1, "auc_no_shared_root": 1, "shuffled_accuracy": None}
    )
    assert defined(unrelated) == (
        {"accuracy": 0.5, "noise": 0.5, "mae": 0.375, "orthographic_rho": 1}
        | {"shuffled_accuracy": 0.5, "unknown_words": 0.2, "unknown_pairs": 0.25}
    )
    assert [binary[name] for name in ("f1", "precision", "recall")] == [2 / 3, 0.5, 1]
    assert models["toy.vec"]["clarity_index"] == 0.5
    assert models["all-related baseline"]["sets"]["WordSims-REL-EN"]["recall"] == 0


def test_skipped_unknown_words_are_still_reported(report):
    toy = report("sets", "--space", "toy.vec", "--unknown", "skip")["toy.vec"]
    rated = toy["sets"]["WordSims-REL-EN"]
    assert (rated["rho"], rated["unknown_pairs"], toy["clarity_index"]) == (1, 0.25, 2 / 3)


def test_wordnet_and_outside_scores_stand_side_by_side(report, tmp_path):
    rated = "w1,w2,gold\ncar,automobile,1\nviolin,guitar,0.7\nplankton,referendum,0\n"
    (tmp_path / "rated.csv").write_text(rated)
    (tmp_path / "llm.tsv").write_text("w1\tw2\tscore\nAutomobile\tcar\t0.9\nviolin\tguitar\t\n")
    models = report("rated.csv", "--space", "toy.vec", "--measure", "wup", "--scores", "llm.tsv")
    figures = {name: model["sets"]["rated"] for name, model in models.items()}
    assert figures["WordNet wup"]["rho"] == 1
    assert figures["llm.tsv"]["unknown_pairs"] == pytest.approx(2 / 3)
    assert figures["llm.tsv"]["mae"] == pytest.approx((0.1 + 0.7 + 1) / 3)


def test_the_baselines_show_what_a_space_owes_to_roots_and_to_chance(report, tmp_path):
    (tmp_path / "roots.vec").write_text("teach 1 0\nteacher 1 0\nlesson 0 1\nbeach 1 1\nsand 0 1\n")
    rows = "teach,teacher,1\nteach,lesson,1\nteach,beach,0\nteacher,sand,0\n"
    (tmp_path / "binary.csv").write_text(f"w1,w2,isrelated\n{rows}")
    models = report("binary.csv", "--space", "roots.vec")
    # The related pairs score 1 and 0, and the unrelated ones 0.71 and 0.
    figures = models["roots.vec"]["sets"]["binary"]
    assert (figures["auc"], figures["auc_no_shared_root"]) == (2.5 / 4, 0.5 / 2)
    baseline = models["shared-root baseline"]["sets"]["binary"]
    assert (baseline["f1"], baseline["auc_no_shared_root"]) == (0.8, 0.5)


def test_shuffling_parts_look_alikes_that_a_space_confuses(report, tmp_path):
    axes = [" ".join("1" if at == n else "0" for at in range(30)) for n in range(30)]
    vectors = (f"{side}{n} {axis}\n" for n, axis in enumerate(axes) for side in "ab")
    (tmp_path / "noisy.vec").write_text("".join(vectors))
    rows = "".join(f"a{n},b{n},0.1\n" for n in range(30))
    (tmp_path / "alike.csv").write_text(f"w1,w2,wn_lch\n{rows}")
    figures = report("alike.csv", "--space", "noisy.vec")["noisy.vec"]["sets"]["alike"]
    assert figures["accuracy"] == 0 and figures["shuffled_accuracy"] > 0.85


def test_halves_split_a_set_and_samples_follow_their_seed(osimlint, tmp_path):
    rows = "".join(f"car,word{n},{n / 100}\n" for n in range(100))
    (tmp_path / "long.csv").write_text(f"w1,w2,gold\n{rows}")
    [whole] = read_sets([tmp_path / "long.csv"], "en")
    first, second = (list(whole.half(number).pairs) for number in (1, 2))
    assert sorted(first + second) == sorted(whole.pairs) and 35 < len(first) < 65
    small = whole.sample(10, seed=0)
    assert [f"word{round(100 * gold)}" for gold in small.relatedness] == [b for _, b in small.pairs]
    assert set(small.pairs) < set(whole.sample(20, seed=0).pairs)
    assert set(small.pairs) != set(whole.sample(10, seed=1).pairs)
    done = osimlint("evaluate", "space", "long.csv", "--space=toy.vec", "--half=2", "--sample=10")
    assert done.stdout.startswith("long: 10 of 100 pairs")


def test_a_set_of_another_language_is_told_by_its_words(tmp_path):
    stems = ["kitap", "çiçek", "ağaç", "güneş", "deniz", "yıldız", "köprü", "şehir", "kuş", "dağ"]
    words = [stem + ending for stem in stems for ending in ("", "lar", "cı", "lık", "sız")]
    rows = "".join(f"{first},{second},0.5\n" for first, second in pairwise(words))
    (file := tmp_path / "mine.csv").write_text(f"w1,w2,gold\n{rows}", encoding="utf-8")
    assert len(read_sets([file], "tr")[0].pairs) == 49
    with pytest.raises(OsimlintError, match="holds Turkish words, but the language is English"):
        read_sets([file], "en")


def test_the_table_and_the_plots(osimlint, tmp_path):
    (tmp_path / "toy.vec").rename(tmp_path / "$\\odd$")
    done = osimlint("evaluate", "space", "sets", "--space", "$\\odd$", "--plots", "out/plots")
    rows = [" ".join(line.split()) for line in done.stdout.splitlines()]
    assert "$\\odd$ 50.0 50.0 50.0 37.5 1.000 20.0% 25.0%" in rows
    assert rows[rows.index("Semantic Clarity Index") + 1] == "$\\odd$ 50.0"
    drawn = {file.name for file in (tmp_path / "out/plots").iterdir()}
    assert drawn == {"histograms.png", "accuracy.png", "clarity.png"}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sets/S2-OrthographicallySimilarsQ4-editsim-EN.csv"], "has no labels"),
        (["sets/WordSims-REL-TR.csv"], "the language is English; give --language tr"),
        (["ten.csv"], "gold must be from 0 to 1, but for car and van it is 9"),
        (["sets", "--scores", "ten.csv"], "has no column named score"),
        (["sets", "--space", "sets"], "neither a model folder"),
    ],
)
def test_bad_input_names_its_cause(osimlint, tmp_path, arguments, message):
    (tmp_path / "ten.csv").write_text("w1\tw2\tgold\ncar\tvan\t9\n")
    refused = osimlint("evaluate", "space", *arguments)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert message in refused.stderr


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("glove.txt", ROWS.encode()),
        ("windows.vec", TEXT.replace("\n", "\r\n").encode("utf-8-sig")),
        ("decomposed.vec", TEXT.replace("é", "e\u0301").encode()),
        ("word2vec.bin", BINARY),
        ("word2vec.bin.gz", gzip.compress(BINARY, mtime=0)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_word2vec_files_as_they_come(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    vectors = read_word2vec(tmp_path / name, ["café", "scar", "van"], str.lower)
    assert vectors.tolist() == [[0, 2], [-1, 0], [0, 0]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (BINARY[:-3], "promises 5 words, but it holds 4"),
        (TEXT.encode()[:-4], "Scar does not have 2 numbers"),
        (TEXT.replace("1 0", "nan 0").encode(), "numbers of car are not finite"),
        (TEXT.encode("utf-16"), "UTF-16"),
        (TEXT.encode("cp1252"), "not UTF-8"),
        (b"This is prose.", "is not numbers"),
        (b"", "does not show"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_word2vec_file_is_refused(tmp_path, content, message):
    (tmp_path / "broken").write_bytes(content)
    with pytest.raises(OsimlintError, match=message):
        read_word2vec(tmp_path / "broken", ["car"], str.lower)


def test_a_fasttext_model_knows_every_word_and_must_be_whole(report, tmp_path):
    (tmp_path / "text").write_text("car auto cart\n" * 50)
    model = fasttext.train_unsupervised(str(tmp_path / "text"), dim=4, bucket=50, thread=1)
    model.save_model(str(file := tmp_path / "model.bin"))
    sets = report("sets", "--space", file)["model.bin"]["sets"]
    assert [each["unknown_words"] for each in sets.values()] == [0, 0, 0]
    whole = file.read_bytes()
    for size in (10, 100, len(whole) - 4):
        file.write_bytes(whole[:size])
        with pytest.raises(OsimlintError, match="not a whole fastText model"):
            read_fasttext(file, ["car"])
