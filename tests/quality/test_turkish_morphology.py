"""The Turkish analyser and lexicon, as the installed pack has them."""

import random
import unicodedata

import pytest

from osimlint.languages.morphology import load_analyser, load_lexicon
from osimlint.languages.tr.morphology import fold, syllables
from osimlint.languages.tr.morphology.letters import VOWELS, skeleton
from osimlint.model.packs import pack_folder

LETTERS = "abcçdefgğhıijklmnoöprsştuüvyz"


@pytest.fixture(scope="module")
def analyser():
    return load_analyser(pack_folder("tr"), "tr")


@pytest.fixture(scope="module")
def lexicon():
    return load_lexicon(pack_folder("tr"), "tr")


def lookalikes(lexicon, word):
    return [lexicon.spell(word, *each) for each in enumerate(lexicon.lookalikes(word).ids)]


@pytest.mark.parametrize(
    ("word", "morphemes"),
    [
        ("gözlükçülük", "_göz+lHk+CH+lHk"),
        ("pencerelerimizden", "_pencere+lAr+HmHz+DAn"),
        ("yönetmelik", "_yön+At+mA+lHk"),
        ("kitapseverlerdendir", "_kitap_sev+Ar+lAr+DAn+DHr"),
        ("kıpkırmızımsı", "-kıp_kırmızı+HmsH"),
        ("buzdolabına", "_buz_dolap+sH+nA"),
        ("hissetti", "_his_et+DH"),
        ("gözleme", "_gözleme"),
        ("gözlemeci", "_gözleme+CH"),
        ("İSTANBUL’DA", "_istanbul+DA"),
        ("Işık'ın", "_ışık+nHn"),
        ("Bordeaux'dan", "_bordeaux+DAn"),
        ("çorumlular", "_çorum+lH+lAr"),
        ("gelmiyorlardı", "_gel+mA+Hyor+lAr+yDH"),
    ],
)
def test_a_word_comes_apart_into_atomic_roots_and_meta_suffixes(analyser, word, morphemes):
    assert str(analyser.analyse(word)) == morphemes
    assert str(analyser.analyse(unicodedata.normalize("NFD", word))) == morphemes


@pytest.mark.parametrize(
    ("word", "other", "respelled"),
    [
        ("pencerelerimizden", "tencere", "tencerelerimizden"),
        ("pencerede", "kitap", "kitapta"),
        ("pencereye", "kitap", "kitaba"),
        ("pencereye", "renk", "renge"),
        ("pencereye", "burun", "burna"),
        ("pencereye", "hak", "hakka"),
        ("pencereye", "saat", "saate"),
        ("pencereye", "küçük", "küçüğe"),
        ("penceresinde", "su", "suyunda"),
        ("penceresinde", "buzdolabı", "buzdolabında"),
        ("geliyor", "söylemek", "söylüyor"),
        ("geliyor", "gitmek", "gidiyor"),
        ("gelmiyor", "okumak", "okumuyor"),
        ("geleceğim", "demek", "diyeceğim"),
        ("geleceğim", "korkmak", "korkacağım"),
        ("gelirsiniz", "yapmak", "yaparsınız"),
        ("yaparsınız", "almak", "alırsınız"),
        ("gelirsiniz", "pencere", None),
    ],
)
def test_a_stem_takes_another_words_ending(lexicon, word, other, respelled):
    assert lexicon.respell(word, lexicon.ids[other]) == respelled


@pytest.mark.parametrize(
    ("word", "other"),
    [
        ("pencerelerimizden", "tencerelerimizden"),
        ("oldu", "öldü"),
        ("kışı", "kişi"),
        ("acısı", "açısı"),
        ("yasayanlar", "yaşayanlar"),
    ],
)
def test_lookalikes_are_inflected_and_include_slips_of_diacritics(lexicon, word, other):
    assert other in lookalikes(lexicon, word)[:5]


def test_every_lookalike_is_a_word_of_another_stem_or_with_other_diacritics(lexicon):
    for word in random.Random(0).sample(lexicon.forms, 150):
        ids = lexicon.lookalikes(word).ids
        for word_id, other in zip(ids, lookalikes(lexicon, word), strict=True):
            assert lexicon.count_of(other), (word, other)
            assert word_id != lexicon.id_of(word) or skeleton(other) == skeleton(word)


def test_every_stem_comes_apart(analyser, lexicon):
    for word in random.Random(0).sample(lexicon.words, 2000):
        assert analyser.analyse(word).known, word


def test_any_string_gets_roots_and_syllables(analyser):
    rng = random.Random(0)
    for _ in range(1500):
        word = "".join(rng.choices(LETTERS + "aeıi'-İI", k=rng.choice([1, 3, 6, 12, 44, 300])))
        assert analyser.analyse(word).roots
        assert fold(folded := fold(word)) == folded
        assert "".join(parts := syllables(folded)) == folded
        assert all(sum(map(part.count, VOWELS)) == 1 for part in parts) or len(parts) == 1


def test_syllables(osimlint):
    words = ["gözlükçü", "saat", "Türkçe", "strateji", "IŞIK"]
    done = osimlint("segment", "--language", "tr", "--scheme", "hyphens", *words)
    cut = [line.split("\t")[1] for line in done.stdout.splitlines()]
    assert cut == ["_göz_lük_çü", "_sa_at", "_türk_çe", "_stra_te_ji", "_ı_şık"]


def test_morpholex_takes_the_place_of_our_own_splits(osimlint, tmp_path):
    (tmp_path / "list.txt").write_text("tencere ten+CA+Ar\nbiçare bi+çare\n", encoding="utf-8")
    options = ["segment", "--language", "tr", "--morpholex"]
    done = osimlint(*options, "list.txt", "tencerelerde", "biçare")
    assert done.stdout.split()[1::2] == ["_ten+CA+Ar+lAr+DA", "-bi_çare"]
    (tmp_path / "other.txt").write_text("no morphemes here\n")
    assert "not a MorphoLex Turkish file" in osimlint(*options, "other.txt", "ev").stderr
