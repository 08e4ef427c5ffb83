"""`--language tr`, and the project's `language`, in the commands about words."""

import json
import random

import pytest

import osimlint as api
from osimlint.model.packs import pack_folder


def test_segment_takes_its_language_from_the_option_or_the_project(osimlint, tmp_path):
    turkish = "IŞIKLARIMIZ\t_ı_şık_la_rı_mız\n"
    words = ["segment", "--scheme=hyphens", "IŞIKLARIMIZ"]
    assert osimlint(*words, "--language=TR").stdout == turkish
    (tmp_path / "osimlint.toml").write_text('language = "tr"')
    assert osimlint(*words).stdout == turkish
    assert osimlint("segment", "--language=en", "unkindly").stdout == "unkindly\t-un_kind+ly\n"


def test_the_projects_model_gives_way_to_another_language(osimlint, tmp_path):
    (tmp_path / "osimlint.toml").write_text(f"model = '{pack_folder('en')}'")
    done = osimlint("segment", "--language=tr", "--scheme=roots", "pencerelerimizden")
    assert done.stdout == "pencerelerimizden\t_pencere\n"


def test_related_sees_through_turkish_suffixes(osimlint):
    done = osimlint(
        "related", "--language=tr", "--format=json", "PENCERELERİMİZDEN", "tencerelerimizden"
    )
    pair = json.loads(done.stdout)
    assert pair["words"] == ["pencerelerimizden", "tencerelerimizden"]
    assert (pair["shared_roots"], pair["editsim"] > 0.9, pair["relatedness"] < 0.5) == (
        [],
        True,
        True,
    )


def test_neighbours_are_other_words_and_lookalikes_take_the_words_ending():
    around = api.related("kampanyası", language="tr")
    neighbours = [pair.words[1] for pair in around.neighbours]
    assert len(neighbours) == 10
    assert "kampanya" not in neighbours
    assert "şampanyası" in [pair.words[1] for pair in around.unrelated_lookalikes]


def test_a_turkish_space_knows_forms_that_its_corpus_lacks(osimlint, tmp_path):
    rng = random.Random(0)
    topics = [["IRMAKLAR", "denizde", "balıklar"], ["kitaplar", "kalemde", "defterler"]]
    documents = (" ".join(rng.choices(rng.choice(topics), k=200)) for _ in range(200))
    (tmp_path / "corpus.txt").write_text("\n\n".join(documents), encoding="utf-8")
    rated = "w1\tw2\tgold\nırmağımız\tdenizler\t0.9\nırmağımız\tkitabı\t0.1\n"
    (tmp_path / "WordSims-TR.csv").write_text(rated, encoding="utf-8")
    (tmp_path / "osimlint.toml").write_text('language = "tr"')
    quick = ["--dimensions=10", "--learning-rate=0.1", "--jobs=1"]
    osimlint("train", "space", "corpus.txt", "--out=space", *quick)
    done = osimlint("evaluate", "space", ".", "--space=space", "--format=json")
    figures = json.loads(done.stdout)["space"]["sets"]["WordSims-TR"]
    assert (figures["unknown_pairs"], figures["rho"]) == (0, pytest.approx(1))
