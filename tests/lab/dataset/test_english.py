import itertools
import json
import lzma
import math
import random
import subprocess

import numpy as np
import pytest
from nltk.corpus.reader.wordnet import WordNetICCorpusReader

from osimlint.errors import OsimlintError
from osimlint.lab.dataset import pairing
from osimlint.lab.dataset.files import Pairs, read_pairs, write_pairs
from osimlint.lab.dataset.filter_lists import default_lists, read_lists
from osimlint.lab.dataset.pipeline import final_pool
from osimlint.lab.dataset.relatedness import Relatedness
from osimlint.lab.dataset.wordnets import load_wordnet
from osimlint.lab.wordnet import open_wordnet
from osimlint.languages.morphology import WORDNET
from osimlint.lexicon import similarity

# The examples of the paper's Table 12, or others where an earlier filter catches those.
DROPPED = {
    ("airburst", "airbus"): "shared-root",
    ("academic", "academy"): "relatedness",
    ("geomancer", "geomancy"): "derivation",
    ("anomalopidae", "anomalops"): "type-hierarchy",
    ("cosmogeny", "cosmos"): "word-match",
    ("sapling", "sparling"): "type-blacklist",
    ("acadian", "akkadian"): "type-pair",
    ("cyberart", "cyberwar"): "affix",
    ("shrine", "shrinx"): "no-score",
}
POOL = [*itertools.chain(*DROPPED), "grammar", "crammer", "shrink"]
# Only the first pair shares a root here, so that the others reach their filters.
MORPHOLEX = "airburst\t(air)(burst)\nairbus\t(air)(bus)\n" + "".join(
    f"{word}\t(root{number})\n" for number, word in enumerate(POOL[2:])
)


@pytest.fixture(scope="module")
def wordnet():
    return load_wordnet(WORDNET, "en")


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dataset")
    (folder / "pool.txt").write_text("\r\n".join(POOL).title(), encoding="utf-8-sig")
    (folder / "morpholex.txt").write_text(MORPHOLEX)
    options = ["--pool=pool.txt", "--morpholex=morpholex.txt", "--reasons", "--out=out"]
    subprocess.run(["osimlint", "dataset", *options], cwd=folder, check=True)
    return folder / "out"


def rows(folder, pattern):
    lines = (line for file in folder.glob(pattern) for line in file.read_text().splitlines()[1:])
    return {tuple(cells[:2]): cells[2:] for cells in (line.split("\t") for line in lines)}


def test_each_filter_drops_its_example(out):
    dropped = rows(out, "S4-DroppedQ?-editsim-EN.csv")
    assert {pair: dropped[pair][2] for pair in DROPPED} == DROPPED
    assert dropped["airburst", "airbus"][3] == "air"
    assert "fish" in dropped["anomalopidae", "anomalops"][3].split()
    assert "universe" in dropped["cosmogeny", "cosmos"][3].split()


def test_unrelated_pairs_have_the_scores_of_the_papers_table_1(out):
    for quarter, pair, scores in [
        ("Q3", ("crammer", "grammar"), [0.71, 0.22]),
        ("Q4", ("shrine", "shrink"), [0.83, 0.24]),
    ]:
        cells = rows(out, f"S3-OSimUnr{quarter}-editsim-EN.csv")[pair]
        assert [round(float(cell), 2) for cell in cells] == scores


@pytest.mark.parametrize("name", ["Q3-editsim", "Q4-editsim", "Q3-over_ft23", "Q4-over_ft23"])
def test_every_pair_is_either_kept_or_dropped(out, name):
    stems = ("S2-OrthographicallySimilars", "S3-Relatedness", "S3-OSimUnr", "S4-Dropped")
    similar, scored, kept, dropped = (rows(out, f"{stem}{name}-EN.csv") for stem in stems)
    assert similar
    assert sorted(similar) == sorted(scored) == sorted([*kept, *dropped])
    header = (out / f"S3-OSimUnr{name}-EN.csv").read_text().partition("\n")[0]
    assert header == f"w1\tw2\t{name[3:]}\twn_lch"


def test_the_binary_set_labels_all_but_the_blacklisted(out):
    labels = {pair: cells[1] for pair, cells in rows(out, "S3-OSimBinaryQ4-editsim-*").items()}
    assert (labels["shrine", "shrink"], labels["airburst", "airbus"]) == ("0.0", "1.0")
    assert labels.keys().isdisjoint([("sapling", "sparling"), ("acadian", "akkadian")])


def test_parameters_and_edited_lists_take_effect(osimlint, tmp_path):
    (tmp_path / "pool.txt").write_text("\n".join(POOL))
    lists = default_lists("en").read_text().replace('"-cyber"', '"-shrin"')
    (tmp_path / "lists.toml").write_text(lists)
    (tmp_path / "m.txt").write_text(MORPHOLEX)
    done = osimlint(
        *("dataset", "--pool=pool.txt", "--lists=lists.toml", "--out=out", "--similarity=editsim"),
        *("--min-q3=0.7", "--min-q4=0.8", "--measure=path", "--max-relatedness=0.07"),
        *("--morpholex=m.txt", "--skip", "shared-root", "type-blacklist"),
    )
    assert done.returncode == 0, done.stderr
    kept = rows(tmp_path, "out/S3-OSimUnrQ3-editsim-EN.csv")
    assert {("crammer", "grammar"), ("sapling", "sparling"), ("cyberart", "cyberwar")} <= {*kept}
    assert all(0.7 <= float(alike) < 0.8 and float(path) < 0.07 for alike, path in kept.values())
    assert ("shrine", "shrink") not in rows(tmp_path, "out/S3-OSimUnrQ4-editsim-EN.csv")


def test_a_redirected_run_prints_only_its_summary(osimlint, tmp_path):
    (tmp_path / "pool.txt").write_text("airburst\nairbus\ngrammar\ncrammer")
    (tmp_path / "m.txt").write_text(MORPHOLEX)
    options = ["--pool=pool.txt", "--morpholex=m.txt", "--similarity=editsim", "--format=json"]
    done = osimlint("dataset", "--out=out", *options)
    assert (done.returncode, done.stderr) == (0, "")
    summary = json.loads(done.stdout)
    assert summary["files"].keys() == {file.name for file in (tmp_path / "out").iterdir()}
    assert summary["files"]["S3-OSimUnrQ3-editsim-EN.csv"] == 1
    assert {name: n for name, n in summary["dropped"]["Q4-editsim"].items() if n} == {
        "shared-root": 1
    }


def test_an_earlier_run_is_not_overwritten(osimlint, out):
    done = osimlint("dataset", "--out", out)
    assert (done.returncode, "--force" in done.stderr) == (2, True)
    assert (out / "S1-FinalWordPool-EN.txt").read_text().split() == sorted(POOL)


def test_the_pools_have_the_papers_sizes(wordnet):
    assert (len(wordnet.single_words()), len(final_pool(wordnet, "n", 6))) == (83_118, 46_634)


@pytest.mark.parametrize("measure", ["editsim", "over_ft23"])
@pytest.mark.parametrize("least", [0.5, 0.7])
def test_pairing_finds_what_comparing_every_pair_does(monkeypatch, measure, least):
    monkeypatch.setattr(pairing, "_BLOCK", 50)
    rng = random.Random(0)
    words = sorted({"".join(rng.choices("abç", k=rng.randint(1, 12))) for _ in range(200)})
    scores = {
        pair: getattr(similarity, measure)(*pair) for pair in itertools.combinations(words, 2)
    }
    expected = {pair: score for pair, score in scores.items() if round(score, 9) >= least}
    found = pairing.pair_up(words, measure, least, threads=2)
    assert list(found) == list(expected)
    assert found.columns[measure] == pytest.approx(list(expected.values()))


def test_too_many_pairs_are_refused(monkeypatch):
    monkeypatch.setattr(pairing, "MOST_PAIRS", 2)
    with pytest.raises(OsimlintError, match="limit of 2 pairs"):
        pairing.pair_up(["bake", "cake", "lake"], "editsim", 0.5, threads=1)


def nltk_scores(wordnet, pairs, word_class, measure, *more):
    def best(a, b):
        senses = itertools.product(*(wordnet.synsets(word, word_class) for word in (a, b)))
        scores = (getattr(x, f"{measure}_similarity")(y, *more) for x, y in senses)
        return max(scores, default=math.nan)

    return np.array([best(*pair) for pair in pairs])


def test_the_measures_agree_with_nltk(wordnet, tmp_path):
    words = ["crane", "wren", "poet", "Homer", "geese", "whisky", "walk", "stroll", "qwzx"]
    pairs = Pairs.of(itertools.product(words, repeat=2))
    nltk = open_wordnet(WORDNET)
    senses = (sense for word in words[1:] for sense in nltk.synsets(word, "n"))
    above = [each for sense in senses for each in set().union(*sense.hypernym_paths())]
    counts = [f"{s.offset()}n {above.count(s)}{' ROOT' * (not s.min_depth())}" for s in {*above}]
    (tmp_path / "ic.dat").write_text("\n".join(["wnver::test", *counts]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("nltk.data.path", [str(tmp_path)])
        content = WordNetICCorpusReader(str(tmp_path), ["ic.dat"]).ic("ic.dat")
    nouns = Relatedness(wordnet, tmp_path / "ic.dat")
    path = nltk_scores(nltk, pairs, "n", "path")
    res = nltk_scores(nltk, pairs, "n", "res", content)
    expected = {
        "path": path,
        "lch": np.log(38 * path) / np.log(38),
        "wup": nltk_scores(nltk, pairs, "n", "wup"),
        "lin": nltk_scores(nltk, pairs, "n", "lin", content),
        "jcn": nltk_scores(nltk, pairs, "n", "jcn", content) / 1e300,
        "res": np.minimum(res / math.log(content["n"][0]), 1),
    }
    for measure, scores in expected.items():
        np.testing.assert_allclose(nouns.scores(pairs, measure), scores, err_msg=measure)
    verbs = Relatedness(wordnet, word_classes="v").scores(pairs, "wup")
    np.testing.assert_allclose(verbs, nltk_scores(nltk, pairs, "v", "wup"))


def test_pairs_survive_being_written(tmp_path):
    rng = random.Random(0)
    words = [["".join(rng.choices("abé語'-", k=4)) for _ in range(2)] for _ in range(200)]
    scores = np.array([rng.choice([math.nan, 1.0, rng.random()]) for _ in words])
    write_pairs(tmp_path / "pairs.csv", Pairs.of(words).with_columns(score=scores))
    pairs = read_pairs(tmp_path / "pairs.csv")
    assert list(map(list, pairs)) == words
    np.testing.assert_array_equal(pairs.columns["score"], scores)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("p.csv", "w1\tw2\tgold\tNote\ncafé\ttea\t0.5\n".encode()),
        ("p.csv.xz", lzma.compress("w1\tw2\tgold\ncafe\u0301\ttea\t0.5\n\n".encode())),
        ("p.csv", "w1\tw2\tgold\r\ncafé\ttea\t0.5".encode("utf-16")),
        ("p.csv", 'My pairs\r\n"W1";"W2";"Gold";\r\n"café";"tea";"0.5";\r\n;;;'.encode("cp1252")),
    ],
)
def test_pairs_as_people_save_them(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    pairs = read_pairs(tmp_path / name)
    assert (list(pairs), pairs.columns) == ([("café", "tea")], {"gold": [0.5]})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tea\tcup\t0.5", "no header"),
        ("w1\tw2\tgold\ntea\tcup\t0.5\ntea\tpot\t0,5", r"p\.csv:3: .*'0,5'"),
        ("w1,w2,gold\ntea,cup,0,5", "more cells than the header"),
        ("w1\tw2\ntea", "two words"),
    ],
)
def test_a_bad_pair_file_is_named(tmp_path, text, message):
    (tmp_path / "p.csv").write_text(text)
    with pytest.raises(OsimlintError, match=message):
        read_pairs(tmp_path / "p.csv")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"drug.n.01"', '"drugg.n.01"', "no sense 'drugg.n.01'"),
        ('"drug.n.01"', '"drug"', "no sense 'drug'"),
        ('"drug.n.01"', "1", "types must be a list of strings"),
        ('"-cyber"', '"cyber"', "-prefix or"),
        ("type-share = 0.75", "type-share = 75", "from 0 to 1"),
        ("type-share = 0.75", "", "type-share is missing"),
        ("types = [", "types = ", "line"),
        ('measure = "lch"', 'mesure = "lch"', "mesure is unknown"),
    ],
)
def test_a_mistake_in_the_lists_is_named(wordnet, tmp_path, old, new, message):
    (tmp_path / "lists.toml").write_text(default_lists("en").read_text().replace(old, new))
    with pytest.raises(OsimlintError, match=message):
        read_lists(tmp_path / "lists.toml", wordnet)
