"""When findings come, while the writer types and in long documents."""

import pytest
from lsprotocol import types

from osimlint.lsp.sentence import unfinished_sentence
from stand_in import SLOW_WORD


@pytest.fixture
def long_text():
    """Too long to read at one go, and new to the server's cache in each test."""

    def write(subject, days=60):
        return "".join(
            f"On day {day} the {subject} walked {SLOW_WORD} to the old bridge, and rested "
            f"there for {day + 5} minutes. The weather was mild, and the road home was quiet. "
            f"Nobody else came that way before the evening of day {day + 1}.\n\n"
            for day in range(days)
        )

    return write


@pytest.fixture
def expect_updates(any_editor, awkward_text):
    """Types below a finding that is on show, and compares the number in each update that follows.

    To the server, a stall of a busy machine is a pause in typing, so there are several tries.
    """

    async def expect(text, counts, *, save=False):
        for attempt in range(10):
            document = any_editor.open(f"{awkward_text}\r\n", f"{attempt}.md")
            await document.status()
            document.append(text)
            if save:
                document.save()
            assert await document.flagged() == ["moist", "moist"]
            if (seen := list(map(len, document.updates()))) == counts:
                break
        assert seen == counts

    return expect


async def test_a_new_finding_waits_for_a_pause(expect_updates, error):
    await expect_updates(error.removesuffix("."), [1, 2])


async def test_or_for_the_end_of_its_sentence(expect_updates, error):
    await expect_updates(f"{error} But", [2])


async def test_or_for_a_save(expect_updates, error):
    await expect_updates(error.removesuffix("."), [2], save=True)


async def test_an_old_finding_stays_while_its_sentence_is_edited(editor, error):
    document = editor.open(error)
    await document.status()
    document.replace("It is", "It is surely")
    await document.status()
    assert [document.words(update) for update in document.updates()] == [["moist"]]


async def test_a_burst_of_keys_is_not_checked_key_by_key(editor, error):
    document = editor.open("")
    await document.status()
    for letter in error:
        document.append(letter)
    assert await document.flagged() == ["moist"]
    # The end of each word may be checked, and a busy machine may leave a gap or two between keys.
    assert len(document.publications) <= len(error.split()) + 3 < len(error) / 3


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        ("One. Two thr|", "Two thr"),
        ("One. Two | three. Four.", "Two  three. "),
        ("One. Two.|", ""),
        ("One. Two? | Three.", ""),
        ("“One.”\r\nTwo\r\nthr|", "\nTwo\r\nthr"),
        ("Title\r\n\r\nAsk Dr. Lee ab|\n\nNext", "Ask Dr. Lee ab\n\n"),
        ("Title\n\n|", ""),
    ],
)
def test_the_unfinished_sentence(text, sentence):
    cursor, text = text.index("|"), text.replace("|", "")
    assert "".join(text[at] for at in unfinished_sentence(text, cursor)) == sentence


async def test_a_long_document_shows_progress_and_early_findings(editor, long_text, error):
    document = editor.open(f"{error}\n\n{long_text('farmer')}The farmer is looking froward to it.")
    assert await document.flagged() == ["moist", "froward"]
    assert document.words(document.updates()[0]) == ["moist"]
    [(begin, *reports, end)] = editor.client.progress_reports.values()
    assert isinstance(begin, types.WorkDoneProgressBegin)
    assert isinstance(end, types.WorkDoneProgressEnd)
    assert begin.percentage < reports[-1].percentage == 100


async def test_reading_starts_at_the_edit_and_is_not_repeated(editor, long_text, error):
    document = editor.open(long_text("doctor"))
    document.append(error)
    await document.status()
    first, *later = document.updates()
    assert document.words(first) == ["moist"]
    assert later
    document.replace("On day 30", "On day thirty")
    await document.status()
    assert len(document.updates()) == 1


async def test_stale_work_is_dropped(editor, long_text, until):
    document = editor.open(long_text("teacher", days=1000))
    await until(lambda: any(editor.client.progress_reports.values()))
    document.rewrite("Nothing is left.")
    await document.status()
    ended = [each.version for each in document.statuses if each.state == "checked"]
    assert ended == [2]
    [reports] = editor.client.progress_reports.values()
    assert isinstance(reports[-1], types.WorkDoneProgressEnd)


async def test_a_finished_word_is_checked_before_a_half_typed_one(editor, error):
    """A stall of a busy machine may let both be due at once, so there are several tries."""
    for attempt in range(10):
        half, whole = (editor.open(error, f"{name}-{attempt}.md") for name in ("half", "whole"))
        await half.status()
        await whole.status()
        half.append(" An")
        whole.append(" And ")
        await whole.status()
        if not half.updates():
            return
    pytest.fail("the finished word waited too")
