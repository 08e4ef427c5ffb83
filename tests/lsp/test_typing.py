"""When findings come, while the writer types and in long documents."""

import pytest
from lsprotocol import types

from osimlint.lsp.sentence import unfinished_sentence


@pytest.fixture
def long_text():
    """Too long to read at one go, and new to the server's cache in each test."""

    def write(subject):
        return "".join(
            f"On day {day} the {subject} walked along the river to the old bridge, and rested "
            f"there for {day + 5} minutes. The weather was mild, and the road home was quiet. "
            f"Nobody else came that way before the evening of day {day + 1}.\n\n"
            for day in range(60)
        )

    return write


@pytest.fixture
def typed_in(editor, slip):
    """Types text after a finding that is already on show, and gives each update's words."""

    async def type_in(text, *, save=False):
        document = editor.open(f"{slip}\n\n")
        await document.status()
        document.append(text)
        if save:
            document.save()
        await document.status()
        return [document.words(update) for update in document.updates()]

    return type_in


async def test_a_new_finding_waits_for_a_pause(typed_in, slip):
    assert await typed_in(slip.removesuffix(".")) == [["then"], ["then", "then"]]


async def test_or_for_the_end_of_its_sentence(typed_in, slip):
    assert await typed_in(f"{slip} But") == [["then", "then"]]


async def test_or_for_a_save(typed_in, slip):
    assert await typed_in(slip.removesuffix("."), save=True) == [["then", "then"]]


async def test_an_old_finding_stays_while_its_sentence_is_edited(editor, slip):
    document = editor.open(slip)
    await document.status()
    document.replace("She is", "She is much")
    await document.status()
    assert [document.words(update) for update in document.updates()] == [["then"]]


async def test_a_burst_of_keys_is_checked_once(editor, slip):
    document = editor.open("")
    await document.status()
    for letter in slip:
        document.append(letter)
    assert await document.flagged() == ["then"]
    assert [each.version for each in document.publications] == [1, document.version]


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


async def test_a_long_document_shows_progress_and_early_findings(editor, long_text, slip):
    document = editor.open(f"{slip}\n\n{long_text('farmer')}He is older then his sister.")
    assert await document.flagged() == ["then", "then"]
    assert document.words(document.updates()[0]) == ["then"]
    [(begin, *reports, end)] = editor.client.progress_reports.values()
    assert isinstance(begin, types.WorkDoneProgressBegin)
    assert isinstance(end, types.WorkDoneProgressEnd)
    assert begin.percentage < reports[-1].percentage == 100


async def test_reading_starts_at_the_edit_and_is_not_repeated(editor, long_text, slip):
    document = editor.open(long_text("doctor"))
    document.append(slip)
    await document.status()
    first, *later = document.updates()
    assert document.words(first) == ["then"]
    assert later
    document.replace("On day 30", "On day thirty")
    await document.status()
    assert len(document.updates()) == 1


async def test_stale_work_is_dropped(editor, long_text, until):
    document = editor.open(long_text("teacher"))
    await until(lambda: any(editor.client.progress_reports.values()))
    document.rewrite("Nothing is left.")
    await document.status()
    ended = [each.version for each in document.statuses if each.state == "checked"]
    assert ended == [2]
    [reports] = editor.client.progress_reports.values()
    assert isinstance(reports[-1], types.WorkDoneProgressEnd)
