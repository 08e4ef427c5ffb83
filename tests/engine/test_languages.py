"""Which model reads which text, and what happens where a pack is missing."""

import json
import re
import subprocess
import sys
import unicodedata

import pytest

from osimlint import Linter, OsimlintError
from osimlint.model.packs import pack_folder

ENGLISH = "It is one of the moist important questions."
SOUP = "Çorbayı büyük bir pencerede pişirdi."
ECONOMY = "Bu karar ülke ekonomisi acısından çok önemli."
ELECTION = "Seçim şampanyası dün başladı."
FRENCH = "Nous avons choisi cette ville parce que nos enfants aiment beaucoup la mer."
MIXED = (
    f"# Notes\n\n{ENGLISH}\n\n# Haber\n\n{ELECTION}\n\nYou can download the file form the server.\n"
)
ADVICE = "the Turkish pack is not installed; in a clone of osimlint, run: pip install ./models/tr\n"
HINT = f"osimlint: Turkish text is not checked, as {ADVICE}"


@pytest.fixture(scope="module")
def linter():
    return Linter(threads=1)


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.delenv("PRE_COMMIT", raising=False)

    def write(name, text, encoding="utf-8"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


def flagged(result):
    return re.findall(r"(?m)^(\S+):\d+:\d+: (\S+)", result.stdout)


def words(findings):
    return [finding.word for finding in findings]


def test_the_summary_names_the_files_in_another_language(osimlint, write):
    write("a.txt", FRENCH), write("b.txt", ENGLISH)
    for _ in ("first", "cached"):
        result = osimlint()
        assert flagged(result) == [("b.txt", "moist")]
        assert result.stderr == "osimlint: text in another language was not checked: a.txt\n"


def test_a_mixed_document(linter):
    findings = linter.check(f"{MIXED}\n{ECONOMY}", file_type="markdown")
    assert [(each.line, each.word, each.suggestions[0], each.language) for each in findings] == [
        (3, "moist", "most", "en"),
        (7, "şampanyası", "kampanyası", "tr"),
        (9, "form", "from", "en"),
        (11, "acısından", "açısından", "tr"),
    ]


def test_files_of_several_languages_come_in_order_whichever_are_cached(osimlint, write, tmp_path):
    texts = {"a": ENGLISH, "b": ELECTION, "c": ELECTION, "d": MIXED, "e": "", "f": ENGLISH}
    for name, text in texts.items():
        write(f"{name}.md", text)
    environment = {"XDG_CACHE_HOME": tmp_path / "cache"}
    assert flagged(osimlint("c.md", env=environment)) == [("c.md", "şampanyası")]
    assert flagged(osimlint(env=environment)) == [
        *[("a.md", "moist"), ("b.md", "şampanyası"), ("c.md", "şampanyası")],
        *[("d.md", "moist"), ("d.md", "şampanyası"), ("d.md", "form"), ("f.md", "moist")],
    ]


@pytest.mark.parametrize(("text", "other"), [(ENGLISH, "tr"), (f"# Docker\n\n{ELECTION}", "en")])
def test_a_text_never_loads_the_model_of_another_language(linter, write, text, other):
    manifest = json.dumps({"format": 1, "language": other, "fingerprint": "0"})
    damaged = write("damaged/manifest.json", manifest).parent
    assert linter.check(text, model=damaged) == linter.check(text)
    with pytest.raises(OsimlintError, match="is damaged"):
        linter.check(MIXED, model=damaged)


def test_the_language_may_be_set_for_a_project_a_path_or_a_run(osimlint, write):
    for name in ("turkish.md", "tr/turkish.md"):
        write(name, ELECTION)
    write("tr/english.md", ENGLISH), write("tr/both.md", MIXED)
    write("osimlint.toml", 'language = { "*" = "en", "tr/*" = "tr", "both.md" = "auto" }')
    assert flagged(osimlint()) == [
        *[("tr/both.md", "moist"), ("tr/both.md", "şampanyası"), ("tr/both.md", "form")],
        ("tr/turkish.md", "şampanyası"),
    ]
    write("osimlint.toml", 'language = "en"')
    assert flagged(osimlint("turkish.md")) == []
    assert flagged(osimlint("turkish.md", "--language", "auto")) == [("turkish.md", "şampanyası")]


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"language": "turkish"}, "'turkish' is not one of auto, en, tr"),
        ({"language": {"*.md": ["tr"]}}, "is not one of auto, en, tr"),
    ],
)
def test_a_bad_language_is_explained(linter, settings, complaint):
    with pytest.raises(OsimlintError, match=complaint):
        linter.check(ELECTION, **settings)


def test_a_model_for_another_language_than_the_one_that_is_set_is_refused(linter):
    with pytest.raises(OsimlintError, match="would never be used"):
        linter.check(ELECTION, language="tr", model=pack_folder("en"))


def test_explain_uses_the_model_of_the_block(osimlint, write):
    write("a.md", MIXED)
    assert '"kampanyası"' in osimlint("explain", "a.md:7:7").stdout
    assert '"şampanyası"' in osimlint("explain", ELECTION, "--word", "ŞAMPANYASI").stdout


def test_without_the_pack_there_is_one_hint_a_run(osimlint, write, without_turkish, tmp_path):
    write("a.md", ELECTION), write("b.md", MIXED)
    environment = {"XDG_CACHE_HOME": tmp_path / "cache"}
    for _ in ("first", "cached"):
        result = osimlint(env=environment)
        assert (flagged(result), result.stderr) == ([("b.md", "moist"), ("b.md", "form")], HINT)
    assert osimlint("b.md", env=environment).stderr == HINT
    result = osimlint("a.md", env=environment | {"PYTHONPROFILEIMPORTTIME": 1})
    assert (result.returncode, result.stdout) == (0, "")
    assert HINT in result.stderr
    assert "numpy" not in result.stderr
    assert osimlint("a.md", "--language", "en").stderr == ""

    without_turkish()
    result = osimlint(env=environment)
    assert (len(flagged(result)), result.stderr) == (4, "")


def test_explain_and_the_api_give_the_hint_too(osimlint, write, without_turkish):
    result = osimlint("explain", ELECTION)
    assert (result.returncode, result.stderr) == (0, HINT)
    program = f"import osimlint; print(osimlint.check({SOUP!a}), osimlint.check({ELECTION!a}))"
    result = subprocess.run(
        [sys.executable, "-Wdefault", "-c", program], capture_output=True, text=True
    )
    assert (result.stdout, result.stderr.count(ADVICE)) == ("[] []\n", 1)


def test_asking_for_a_missing_pack_is_one_error(osimlint, write, without_turkish):
    write("tr/a.md", ELECTION), write("tr/b.md", ""), write("z.md", ENGLISH)
    write("osimlint.toml", 'language = { "tr/" = "tr" }')
    result = osimlint()
    assert (result.returncode, result.stderr) == (2, f"osimlint: {ADVICE}")
    assert flagged(result) == [("z.md", "moist")]


def test_a_baseline_recorded_without_the_pack_keeps_its_entries(osimlint, write, without_turkish):
    write("a.md", MIXED)
    stored = {"version": 1, "findings": {"a.md": ["Seçim [şampanyası] dün başladı"]}}
    write(".osimlint-baseline.json", json.dumps(stored))
    assert osimlint("--baseline").stderr == HINT
    without_turkish()
    assert osimlint().returncode == 0


@pytest.mark.parametrize(
    ("allowed", "is_allowed"),
    [("ŞAMPANYASI", True), ("Şampanyası", True), ("ŞAMPANYASİ", False), ("şampanyasi", False)],
)
def test_turkish_words_are_allowed_by_turkish_capitals(linter, allowed, is_allowed):
    expected = [] if is_allowed else ["şampanyası"]
    assert words(linter.check(ELECTION, allow_words=[allowed])) == expected
    assert words(linter.check(ELECTION, allow_pairs=[(allowed, "KAMPANYASI")])) == expected
    commented = f"{ELECTION} <!-- osimlint: ignore {allowed} -->"
    assert words(linter.check(commented, file_type="markdown")) == expected


def test_english_words_keep_english_capitals(linter):
    text = f"{ENGLISH}\n\n{ELECTION}"
    assert words(linter.check(text, allow_words=["MOIST", "ŞAMPANYASI"])) == []


@pytest.mark.parametrize(
    ("encoding", "form"),
    [("cp1254", "NFC"), ("iso8859-9", "NFC"), ("utf-16", "NFC"), ("utf-8", "NFD")],
)
def test_a_file_is_read_and_fixed_as_it_was_saved(osimlint, write, encoding, form):
    file = write("a.txt", text := unicodedata.normalize(form, f"{ELECTION}\r\n"), encoding)
    result = osimlint("a.txt", "--interactive", stdin="y\n")
    assert "şampanyası looks" in result.stdout
    wrong = unicodedata.normalize(form, "şampanyası")
    assert file.read_bytes() == text.replace(wrong, "kampanyası").encode(encoding)
