"""The Python API."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import osimlint

ERROR = "You can download the file form the main server."


def test_a_finding_is_placed_in_the_source():
    text = f"# Speed\n\n```\n{ERROR}\n```\n\n*{ERROR}*\n"
    [finding] = osimlint.check(text, file_type="markdown")
    assert isinstance(finding, osimlint.Finding)
    assert (finding.line, finding.column, finding.end_column) == (7, 28, 32)
    assert text[finding.start : finding.end] == finding.word == "form"
    assert finding.message == "form looks out of place; did you mean from?"


def test_a_suggestion_takes_the_apostrophe_of_the_text():
    [finding] = osimlint.check("Don’t worry, its not a big problem.")
    assert finding.suggestions[0] == "it’s"


def test_threads_may_share_check():
    texts = [f"{'Yes. ' * count}{ERROR}" for count in range(6)]
    with ThreadPoolExecutor(3) as pool:
        starts = [finding.start for [finding] in pool.map(osimlint.check, texts)]
    assert starts == [text.index("form") for text in texts]


def test_a_file_follows_its_configuration_and_a_text_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.md").write_text(ERROR)
    linter = osimlint.Linter(threads=1)
    assert linter.check_file("a.md") == linter.check(ERROR) != []
    (tmp_path / "osimlint.toml").write_text('allow-words = ["form"]')
    assert linter.check_file("a.md") == []
    assert len(linter.check(ERROR)) == 1
    assert linter.check(ERROR, allow_pairs=[("form", "from")]) == []


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"sensitivty": "low"}, "did you mean 'sensitivity'"),
        ({"codes": ["confused"]}, "did you mean 'confused-word'"),
        ({"codes": []}, "would check nothing"),
        ({"allow_words": "form"}, "expected a list"),
        ({"allow_words": ["one, two"]}, "expected one word or phrase"),
        ({"allow_pairs": ["form", "from"]}, "expected pairs"),
        ({"file_type": "pdf"}, "no file type called 'pdf'"),
        ({"model": "nowhere"}, "not a model folder"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(osimlint.OsimlintError, match=message):
        osimlint.check(ERROR, **settings)
