import pytest


def test_a_flagged_word_is_explained_by_its_roots_context_and_candidates(osimlint, tmp_path):
    (tmp_path / "a.md").write_text("# Data\n\n*Souffle* the dataset for analysis.\n")
    by_place = osimlint("explain", "a.md:3:4")
    assert by_place.returncode == 0
    summary, _, context, _, _, written, best, *_ = by_place.stdout.splitlines()
    assert summary.startswith('"Souffle" has little to do with')
    assert context == "context: analysis, dataset"
    assert written.split()[:2] == ["Souffle", "_souffle"]
    assert best.split()[:2] == ["Shuffle", "_shuffle"]
    assert osimlint("explain", "Souffle the dataset for analysis.").stdout.startswith(summary)


@pytest.mark.parametrize(
    ("word", "sentence", "reason"),
    [
        ("table", "She sat down at the kitchen table.", "is not likely enough here"),
        ("Zorvik", "She sat down with Anna Zorvik.", "a name that the model does not know"),
        ("table", "Le chat dort sur la table pendant que les enfants jouent.", "another language"),
    ],
)
def test_explain_says_why_a_word_is_not_flagged(osimlint, word, sentence, reason):
    assert reason in osimlint("explain", "--word", word, sentence).stdout.splitlines()[0]


@pytest.mark.parametrize("column", [12, 17])
def test_any_word_of_a_span_explains_all_of_it(osimlint, tmp_path, column):
    (tmp_path / "a.txt").write_text("We managed with out any help from the others.\n")
    summary = osimlint("explain", f"a.txt:1:{column}").stdout.splitlines()[0]
    assert summary == 'The sentence reads better with "without", which "with out" splits in two.'


def test_a_spelling_confusion_is_not_put_down_to_topic(osimlint):
    shown = osimlint("explain", "The new tax had little affect on prices.").stdout
    assert shown.startswith('The sentence reads better with "effect", which is easily mistaken')


def test_a_turkish_word_that_is_not_flagged_is_explained(osimlint):
    shown = osimlint("explain", "Seçim şampanyası dün başladı.", "--word", "BAŞLADI").stdout
    assert '"başladı"' in shown
