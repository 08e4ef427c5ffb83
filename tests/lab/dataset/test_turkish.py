"""`osimlint dataset` and `evaluate space` on a small wordnet in KeNet's format."""

import json
import lzma
import os
import re
import subprocess

import pytest

from osimlint.errors import OsimlintError
from osimlint.lab.dataset.filter_lists import default_lists
from osimlint.lab.kenet import read_kenet
from osimlint.languages.morphology.sorted_table import write_table
from osimlint.languages.tr.morphology.inflection import Stem, last_vowel
from osimlint.languages.tr.morphology.names import NAMES_FILE
from osimlint.languages.tr.morphology.parser import Parser
from osimlint.model.manifest import write_manifest

DROPPED = {
    ("gözlük", "gözlükçü"): "shared-root",
    ("kasaba", "kasnak"): "relatedness",
    ("hakikat", "tahkikat"): "derivation",
    ("kalamar", "kalamata"): "type-hierarchy",
    ("fırtına", "ırgatına"): "word-match",
    ("leylak", "leylek"): "type-blacklist",
    ("letonca", "letonya"): "type-pair",
    ("ekoloji", "onkoloji"): "affix",
}
# Each is the literals, the parents and a definition. Two branches of six levels hang from one top.
SYNSETS = [
    ("varlık", "", ""),
    *((f"{side}-{n}", f"{side}-{n - 1}" if n else "varlık", "") for side in "ab" for n in range(6)),
    *((word, "a-5", "") for word in ("pencere", "gözlük", "kasaba", "kasnak", "ekoloji")),
    *((word, "b-5", "") for word in ("tencere", "gözlükçü", "tahkikat", "onkoloji")),
    ("hakikat", "a-5", ""),
    ("zeytin", "a-5", ""),
    ("kalamata", "zeytin", ""),
    ("kalamar", "b-5", "Zeytinle sunulan bir deniz canlısı"),
    ("fırtına,kasırga", "a-5", ""),
    ("ırgatına", "b-5", "Kasırgadan sonraki iş"),
    ("bitki", "a-5", ""),
    ("leylak", "bitki", ""),
    ("hayvan", "b-5", ""),
    ("leylek", "hayvan", ""),
    ("dil", "a-5", ""),
    ("Letonca", "dil", ""),
    ("şehir", "b-5", ""),
    ("Letonya", "şehir", ""),
    ("Isparta,İstanbul,kâğıtlık,(hashtag),cep telefonu", "a-0", ""),
    # As in KeNet: a loop, a sense with two parents, and one with none.
    ("odacık", "bölmecik", ""),
    ("bölmecik", "odacık", ""),
    ("çember", "a-5,b-5", ""),
    ("tencerem", "", ""),
]
LISTED = dict(re.findall(r'"(\w+)\.n\.(\d\d)"', default_lists("tr").read_text(encoding="utf-8")))


def kenet():
    own = {names.split(",")[0] for names, _, _ in SYNSETS}
    synsets = [*SYNSETS, *((name, "", "") for name in LISTED if name not in own)]
    lines = []
    for names, parents, definition in synsets:
        key = names.split(",")[0]
        literals = "".join(
            f"<LITERAL>{name.replace('_', ' ')}<SENSE>{LISTED.get(name, 1)}</SENSE></LITERAL>"
            for name in names.split(",")
        )
        links = [(parent, "HYPERNYM") for parent in parents.split(",") if parent]
        links += [("tahkikat", "DERIVATION_RELATED"), ("gone", "ANTONYM")] * (key == "hakikat")
        relations = "".join(f"<SR>{target}<TYPE>{kind}</TYPE></SR>" for target, kind in links)
        lines.append(
            f"<SYNSET><ID>{key}</ID><SYNONYM>{literals}</SYNONYM><POS>n</POS>{relations}"
            f"<DEF>{definition}</DEF></SYNSET>"
        )
    return "\n".join(["<SYNSETS>", *lines, "</SYNSETS>"])


@pytest.fixture(scope="module", autouse=True)
def _turkish_pack(tmp_path_factory, _packs):
    """The command finds this one, whose analyser knows three stems."""
    (folder := tmp_path_factory.mktemp("site") / "osimlint_tr").mkdir()
    (folder / "__init__.py").touch()
    words = ("gözlük", "zeytin", "kasırga")
    Parser({Stem(w, "noun", w, w, last_vowel(w)): 1 for w in words}, {}).save(folder)
    write_table(folder / NAMES_FILE, {"ankara": []})
    write_manifest(folder, "tr")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(folder.parent), prepend=os.pathsep)
        yield


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kenet")
    (folder / "kenet.xml").write_text(kenet(), encoding="utf-8")
    options = ["--language=tr", "--wordnet=kenet.xml", "--reasons", "--out=out"]
    subprocess.run(["osimlint", "dataset", *options], cwd=folder, check=True)
    return folder


def rows(folder, pattern):
    texts = (file.read_text(encoding="utf-8") for file in folder.glob(pattern))
    lines = (line.split("\t") for text in texts for line in text.splitlines()[1:])
    return {tuple(cells[:2]): cells[2:] for cells in lines}


def test_the_pool_is_in_turkish_lower_case_with_its_circumflexes(folder):
    pool = {*(folder / "out/S1-FinalWordPool-TR.txt").read_text(encoding="utf-8").splitlines()}
    assert pool >= {"ısparta", "istanbul", "kâğıtlık", "odacık"}
    assert pool.isdisjoint({"(hashtag)", "cep telefonu", "bitki"})


def test_each_filter_drops_its_example(folder):
    dropped = rows(folder, "out/S4-DroppedQ?-editsim-TR.csv")
    assert {pair: dropped[pair][2] for pair in DROPPED} == DROPPED


def test_wup_counts_a_level_above_the_top_and_hangs_orphans_from_it(folder):
    kept = folder / "out/S3-OSimUnrQ4-editsim-TR.csv"
    assert kept.read_text(encoding="utf-8").startswith("w1\tw2\teditsim\twn_wup\n")
    assert float(rows(folder, f"out/{kept.name}")["pencere", "tencere"][1]) == 2 * 2 / (9 + 9)
    scored = rows(folder, "out/S3-RelatednessQ4-editsim-TR.csv")
    assert float(scored["pencere", "tencerem"][1]) == 2 * 2 / (9 + 3)


def test_a_pair_at_exactly_a_quarter_is_kept_unless_the_limit_says_otherwise(osimlint, tmp_path):
    shallower = kenet().replace("<SR>a-5<", "<SR>a-3<")
    (tmp_path / "kenet.xml").write_text(shallower, encoding="utf-8")
    (tmp_path / "pool.txt").write_text("PENCERE\r\nTENCERE\r\n", encoding="utf-16")
    options = ["dataset", "--language=tr", "--wordnet=kenet.xml", "--pool=pool.txt"]
    osimlint(*options, "--out=kept")
    osimlint(*options, "--out=dropped", "--max-relatedness=0.25", "--reasons")
    assert rows(tmp_path, "kept/S3-OSimUnrQ4-editsim-*")["pencere", "tencere"][1] == "0.25"
    assert rows(tmp_path, "dropped/S4-*Q4-editsim-*")["pencere", "tencere"][2] == "relatedness"


def test_evaluate_scores_by_kenet(osimlint, folder, tmp_path):
    rated = "w1\tw2\tgold\nÇEMBER\ttencere\t0\nkagitlik\ttencere\t0\nkağıtlık\tISPARTA\t1\n"
    (tmp_path / "WordSims-TR.csv").write_text(rated, encoding="utf-8")
    options = ["--measure=wup", "--wordnet", folder / "kenet.xml", "--unknown=skip"]
    done = osimlint("evaluate", "space", ".", "--language=tr", "--format=json", *options)
    figures = json.loads(done.stdout)["WordNet wup"]["sets"]["WordSims-TR"]
    assert figures["unknown_pairs"] == pytest.approx(1 / 3)
    assert figures["mae"] == pytest.approx(4 / 18 / 2)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--language=tr"], "turkish_wordnet.xml"),
        (["--wordnet=kenet.xml"], "not a wordnet of the language 'en'"),
        (["--language=tr", "--wordnet=missing.xml"], "No such file"),
        (["--language=tr", "--lists=lists.toml"], "measure must be one of"),
    ],
)
def test_the_wrong_resource_is_named(osimlint, tmp_path, options, message):
    (tmp_path / "lists.toml").write_text('measure = "woop"')
    done = osimlint("dataset", "--out=out", *options)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("k.xml", kenet().replace("\n", "\r\n").encode("utf-8-sig")),
        ("k.xml", kenet().replace("ç", "c\u0327").encode("utf-16")),
        ("k.xml.xz", lzma.compress(kenet().encode())),
    ],
    ids=["bom", "utf-16", "xz"],
)
def test_kenet_as_people_save_it(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    synsets = read_kenet(tmp_path / name)
    assert synsets["çember"].related("HYPERNYM") == ["a-5", "b-5"]
    assert synsets["hakikat"].related("ANTONYM") == []


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (kenet()[:999].encode(), "cannot be read as KeNet"),
        (kenet().encode("cp1254"), "cannot be read as KeNet"),
        (b"<html/>", "holds no synsets"),
        (b"<SYNSET><ID>1</ID></SYNSET>", "has no literal"),
    ],
    ids=["cut", "cp1254", "other", "empty"],
)
def test_a_file_that_is_not_kenet_is_named(tmp_path, data, message):
    (tmp_path / "k.xml").write_bytes(data)
    with pytest.raises(OsimlintError, match=message):
        read_kenet(tmp_path / "k.xml")
