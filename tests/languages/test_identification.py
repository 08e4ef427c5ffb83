"""Which language each block of a document is in."""

import pytest

from osimlint.languages.identification import choose_languages

ENGLISH = "It is one of the moist important questions."
SOUP = "Çorbayı büyük bir pencerede pişirdi."
ECONOMY = "Bu karar ülke ekonomisi acısından çok önemli."
ELECTION = "Seçim şampanyası dün başladı."
FRENCH = "Nous avons choisi cette ville parce que nos enfants aiment beaucoup la mer."


@pytest.mark.parametrize(
    "text",
    [
        SOUP,
        ELECTION,
        "Ben eve geldim.",
        "Kediler evde uyuyor.",
        "Yarin okula gidecek misin?",
        "Ankara'dan geldi.",
        "Docker container'ı restart ettikten sonra log dosyasını kontrol edin.",
    ],
)
def test_a_lone_turkish_sentence_is_recognised(text):
    assert choose_languages([text]) == ["tr"]


@pytest.mark.parametrize(
    "text",
    [
        "Souffle the dataset for analysis.",
        "In particular:",
        "Ayşe Yıldız and Gökhan Çağlar flew from İzmir to Diyarbakır.",
        "Işıl Öztürk, Çağrı Şahin, Tuğba Kılıç",
        "Bakers call it kadayıf.",
        "Run `ışık şimdi açılıyor` twice.",
    ],
)
def test_foreign_names_and_code_leave_a_sentence_english(text):
    assert choose_languages([text]) == ["en"]


@pytest.mark.parametrize(
    "text",
    [
        "Die Schüler müssen früh aufstehen, um den Zug zu hören.",
        "Le garçon a reçu une leçon de français.",
        "El niño se fue de casa en la mañana.",
        "A criança não começou a lição de casa.",
        "Ik heb de sleutel van de kelder niet.",
        "A gyerekek örömmel ülnek a fűben.",
        "Завтра мы поедем в город.",
        "明日は電車で町へ行きます。",
    ],
)
def test_another_language_is_neither_english_nor_turkish(text):
    assert choose_languages([text]) == ["und"]


def test_azerbaijani_is_not_taken_for_turkish():
    assert choose_languages(["Bu gün hava çox gözəldir və biz gəzməyə gedirik."]) != ["tr"]


@pytest.mark.parametrize(("other", "code"), [(FRENCH, "und"), (f"{SOUP} {ECONOMY}", "tr")])
@pytest.mark.parametrize(
    "short", ["Please sign the form.", "We need more time.", "Ask your manger."]
)
def test_a_short_english_sentence_stays_english_between_other_paragraphs(other, code, short):
    assert choose_languages([other, short, other]) == [code, "en", code]


def test_a_foreign_paragraph_is_read_for_the_english_sentence_in_it():
    assert choose_languages([f"{FRENCH} {FRENCH} Please sign the form. {FRENCH}"]) == ["en"]


@pytest.mark.parametrize(
    "document",
    [
        {"Docker": "tr", SOUP: "tr", "Plan": "tr", ELECTION: "tr", "Git": "tr"},
        {"Plan": "en", ENGLISH: "en", "Menemen": "tr", SOUP: "tr", "Shuffle the raw data": "en"},
        {ENGLISH: "en", "İmam bayıldı": "en", "Çağrı Şahin": "en"},
        {SOUP: "tr", "Getting started": "en", ENGLISH: "en"},
        {SOUP: "tr", "Die Schüler müssen früh aufstehen, während es draußen schneit.": "und"},
        {"Işıl Öztürk": "en", "Çağrı Şahin": "en", "Tuğba Kılıç": "en"},
    ],
)
def test_short_blocks_follow_their_neighbours(document):
    assert dict(zip(document, choose_languages(list(document)), strict=True)) == document
