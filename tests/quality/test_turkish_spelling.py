"""What the Turkish lexicon proposes before any network has a say."""

import random

import pytest

from osimlint.detect.edits.clitics import find_respellings
from osimlint.lab.train.errors.writing import attached_clitics, detached_suffixes, read_text
from osimlint.languages.morphology import load_lexicon
from osimlint.model.packs import pack_folder


@pytest.fixture(scope="module")
def lexicon():
    return load_lexicon(pack_folder("tr"), "tr")


def respelled(lexicon, text):
    words = read_text(lexicon, text)
    for first, last, meant in find_respellings(lexicon, words):
        new = lexicon.in_place_of(words.written(first, last), meant.spelling)
        yield text[: words.starts[first]] + new + text[words.ends[last] :]


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("ofis de", "ofiste"),
        ("saat de", "saatte"),
        ("kitapta", "kitap da"),
        ("üzerin de", "üzerinde"),
        ("okul dan", "okuldan"),
        ("Gelsede", "Gelse de"),
        ("kâğıt ta", "kâğıtta"),
        ("dün Ankara da", "dün Ankara'da"),
        ("dün ABD de", "dün ABD'de"),
        ("dün Bakanlar da", "dün Bakanlarda"),
        ("dün Ahmet'te", "dün Ahmet de"),
        ("Türkiye'de ki", "Türkiye'deki"),
        ("evde ki", "evdeki"),
        ("öyleki", "öyle ki"),
        ("kalırmıydın", "kalır mıydın"),
        ("okudunuzmu", "okudunuz mu"),
        ("herşeyden", "her şeyden"),
        ("terkedildi", "terk edildi"),
        ("tabiki", "tabii ki"),
        ("hiç birini", "hiçbirini"),
        ("bir çoğumuz", "birçoğumuz"),
    ],
)
def test_an_edit_follows_harmony_and_keeps_the_writers_letters(lexicon, written, meant):
    assert meant in respelled(lexicon, written)


@pytest.mark.parametrize("text", ["ifade", "ya da", "her kesim", "bir birim", "bir kaçış", "cami"])
def test_what_only_looks_like_a_clitic_or_a_set_form_gets_no_edit(lexicon, text):
    assert list(respelled(lexicon, text)) == []


def test_every_injected_error_can_be_undone(lexicon):
    rng = random.Random(0)
    common = lexicon.forms[:: len(lexicon.forms) // 3000]
    undone = 0
    for _ in range(300):
        text = " ".join([rng.choice(common), rng.choice(["de", "da", "ki", "mi", "mısın", "bir"])])
        words = read_text(lexicon, text)
        swaps = [*attached_clitics(lexicon, words, rng), *detached_suffixes(lexicon, words)]
        for first, last, wrong in swaps:
            spoiled = text[: words.starts[first]] + wrong + text[words.ends[last] :]
            assert text in respelled(lexicon, spoiled)
            undone += 1
    assert undone > 100


@pytest.mark.parametrize(
    ("word", "spellings"),
    [
        ("Kağıdı", ["Kâğıdı"]),
        ("imkansız", ["imkânsız"]),
        ("dükkanlarda", ["dükkânlarda"]),
        ("hala", ["hâlâ", "hala"]),
        ("mekanik", ["mekanik"]),
    ],
)
def test_a_suggestion_gets_the_circumflex_that_it_needs(lexicon, word, spellings):
    assert lexicon.spellings(word) == spellings


def test_the_two_plain_spellings_of_a_circumflex_are_no_lookalikes(lexicon):
    assert lexicon.index_of("hükumetin", "hükümetin") is None
    assert lexicon.index_of("kusun", "küsün") is not None


def test_text_without_diacritics_is_read_with_its_non_words_restored(lexicon):
    words = read_text(lexicon, "Ilk yil cok uzulduk, dedem oldu.")
    assert words.texts == ["İlk yıl çok üzüldük, dedem oldu."]
    assert words.readable.tolist() == [False] * 4 + [True] * 2


def test_a_lone_slip_is_left_for_the_detector(lexicon):
    words = read_text(lexicon, "Bu yıl cok kar yağdı.")
    assert words.texts == ["Bu yıl cok kar yağdı."]
    assert words.searchable().all()
