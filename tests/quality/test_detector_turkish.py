"""The shipped Turkish model, through the Python API and the command."""

import pytest

from osimlint import Linter

ERRORS = [
    ("Seçim şampanyası dün başladı.", "şampanyası", "kampanyası"),
    ("Bu karar ülke ekonomisi acısından çok önemli.", "acısından", "açısından"),
    ("Dün bütün gün ofis de çalıştım.", "ofis de", "ofiste"),
    ("Dosyayı bana bugün gönderebilirmisin?", "gönderebilirmisin", "gönderebilir misin"),
    ("Dedem bize uzun bir himaye anlattı.", "himaye", "hikâye"),
]
CLEAN = [
    "Çorbayı büyük bir tencerede pişirdi.",
    "Düğünde misafirlere şampanya ikram edildi.",
    "Kedi bütün gün pencerede oturup sokağı izledi.",
    "İstanbul'dan Ankara'ya giden tren iki saat gecikti.",
    "Hükümet yeni vergi düzenlemesini gelecek hafta meclise sunacak.",
    "Bu adres kara listede yer alıyor.",
    "Hatayı koda dokunmadan çözdük.",
    "Ben de dün evde kaldım, çünkü masadaki işler bitmedi ki dışarı çıkayım.",
    "Annem her sabah erkenden kalkıp bahçedeki çiçekleri sular.",
]


@pytest.fixture(scope="module")
def linter():
    return Linter()


def fixes(linter, text):
    return [(each.word, each.suggestions[0]) for each in linter.check(text)]


@pytest.mark.parametrize(("text", "word", "suggestion"), ERRORS)
def test_an_error_gets_its_fix_in_the_same_form(linter, text, word, suggestion):
    assert fixes(linter, text) == [(word, suggestion)]


@pytest.mark.parametrize("text", CLEAN)
def test_right_sentences_are_left_alone(linter, text):
    assert fixes(linter, text) == []


def test_a_suggestion_has_turkish_capitals(osimlint):
    done = osimlint("explain", "--word", "LİSAN", "Lisan hakları evrensel bildirgesi kabul edildi.")
    assert "İnsan" in done.stdout


def test_findings_do_not_depend_on_what_else_is_read(linter):
    sentences = [text for text, _, _ in ERRORS] + CLEAN
    together = Linter(threads=2)
    together.check("\n\n".join(reversed(sentences)))  # It now remembers each of them.
    assert [together.check(text) for text in sentences] == list(map(linter.check, sentences))


def test_adapting_keeps_the_language(osimlint, tmp_path):
    (tmp_path / "docs").mkdir()
    pages = (
        f"{text} Sonra {number} kubernetes kümesi açıldı." for number in range(25) for text in CLEAN
    )
    (tmp_path / "docs/a.txt").write_text("\n\n".join(pages), encoding="utf-8")
    done = osimlint("train", "adapt", "docs", "--language", "tr", "--out", "team.json")
    assert done.returncode == 0, done.stderr
    assert "kubernetes" in (tmp_path / "team.json").read_text(encoding="utf-8")
    checked = osimlint(
        "--model", "team.json", "-", stdin=f"{ERRORS[1][0]} Sonra kubernetes açıldı."
    )
    assert "did you mean açısından?" in checked.stdout
