"""The order in which passages are scored and documents come back."""

from contextlib import closing

import pytest

from osimlint import Linter
from osimlint.detect.detector import Detector
from osimlint.engine.cache import Cache
from osimlint.engine.document import Document
from osimlint.prose.formats import format_named
from stand_in import BATCH_SIZE, SLOW_WORD

ENGLISH = "It is one of the moist important questions of day {}."
TURKISH = "Seçim şampanyası dün {} ilde başladı."
CLEAN = "The boats lay still on the water on day {}."


@pytest.fixture
def batches(monkeypatch):
    """The texts of each batch that is scored."""
    seen, score = [], Detector.score

    def recording(detector, batch):
        seen.append([passage.text for passage in batch])
        return score(detector, batch)

    monkeypatch.setattr(Detector, "score", recording)
    return seen


def document(*paragraphs):
    return Document("\n\n".join(paragraphs), format_named("markdown"))


def numbered(sentence, numbers):
    return [sentence.format(number) for number in numbers]


def words(findings):
    return [finding.word for finding in findings]


@pytest.mark.parametrize("threads", [1, 4])
def test_cached_new_empty_and_two_language_documents_come_in_order(tmp_path, batches, threads):
    cached = [ENGLISH.format(0), TURKISH.format(0)]
    with closing(Cache(tmp_path / "cache")) as cache:
        list(Linter(cache=cache).check_documents(map(document, cached)))
    # The first document fills two slow batches, so all that follows it is ready before it.
    slow = numbered(f"We walked {SLOW_WORD} to the bridge on day {{}}.", range(1, 2 * BATCH_SIZE))
    cases = [
        ([*slow, ENGLISH.format(1)], ["moist"]),
        (cached[:1], ["moist"]),
        ([], []),
        ([TURKISH.format(1)], ["şampanyası"]),
        (cached[1:], ["şampanyası"]),
        ([TURKISH.format(2), ENGLISH.format(2), cached[1]], ["şampanyası", "moist", "şampanyası"]),
        (cached, ["moist", "şampanyası"]),
        (["```\ncode\n```"], []),
        ([ENGLISH.format(3)], ["moist"]),
        ([], []),
    ]
    documents = [document(*paragraphs) for paragraphs, _ in cases]
    batches.clear()
    with closing(Cache(tmp_path / "cache")) as cache:
        results = list(Linter(threads=threads, cache=cache).check_documents(documents))
    assert [each for each, _ in results] == documents
    assert [words(findings) for _, findings in results] == [found for _, found in cases]
    new = [*slow, *numbered(ENGLISH, (1, 2, 3)), *numbered(TURKISH, (1, 2))]
    assert sorted(text for batch in batches for text in batch) == sorted(new)


def test_a_batch_spans_documents_of_one_language(batches):
    english, turkish = numbered(ENGLISH, range(BATCH_SIZE + 1)), numbered(TURKISH, range(2))
    list(Linter(threads=1).check_documents(map(document, english + turkish)))
    assert batches == [english[:-1], english[-1:], turkish]


@pytest.mark.parametrize("rest", [CLEAN, ""], ids=["new", "empty"])
def test_the_first_result_does_not_wait_for_the_last_document(rest):
    """Or every document of a large project would be in memory at once."""
    documents = (document((rest if at else ENGLISH).format(at)) for at in range(1000))
    _, findings = next(Linter(threads=1).check_documents(documents))
    assert words(findings) == ["moist"]
    assert len(list(documents)) > 500


def test_progress_counts_the_characters_of_each_passage_once():
    paragraphs, told = [*numbered(ENGLISH, range(9)), TURKISH.format(0)], []
    list(Linter().check_documents([document(*paragraphs * 2)], progress=told.append))
    assert sorted(told) == sorted(map(len, paragraphs))


def test_a_failure_in_a_thread_reaches_the_caller(monkeypatch):
    monkeypatch.setattr(Detector, "score", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        Linter().check(ENGLISH.format(0))


def test_blocks_nearest_the_cursor_are_read_first_whatever_their_language(batches):
    paragraphs = [(TURKISH if at % 2 else ENGLISH).format(at) for at in range(9)]
    linter = Linter(threads=1)
    check = linter.start(document(*paragraphs))
    cursor = check.document.text.index(paragraphs[5]) + 3
    linter.read(check.work_near(cursor, 1))
    assert [(each.line, each.word) for each in check.findings()] == [(11, "şampanyası")]
    for _ in paragraphs[1:]:
        linter.read(check.work_near(cursor, 1))
    assert [abs(paragraphs.index(text) - 5) for [text] in batches] == [0, 1, 1, 2, 2, 3, 3, 4, 5]
    assert (check.unread, len(check.findings())) == (0, 9)


def test_in_a_long_block_reading_spreads_out_from_the_cursor(batches):
    text = " ".join(numbered(CLEAN, range(100)))
    linter = Linter(threads=1)
    check = linter.start(document(text))
    cursor = text.index("day 60.")
    while check.unread:
        linter.read(check.work_near(cursor, 1))
    spans = [(start := text.index(passage), start + len(passage)) for [passage] in batches]
    distances = [max(start - cursor, cursor - end, 0) for start, end in spans]
    assert distances[0] == 0 and len(distances) > 8
    assert distances == sorted(distances)
