"""Seeded properties of how blocks are cut and words are found."""

import random

import pytest

from osimlint.prose.passages import split_passages
from osimlint.prose.words import find_words

WORDS = [
    "the",
    "a",
    "harbour",
    "light",
    "café",
    "Tom",
    "it's",
    "well-known",
    "river",
    "stone",
    "`x.",
    "y`",
    "went",
    "42",
    "slowly",
    "😀",
]


def random_block(rng, words, stop_chance):
    def chunk():
        return rng.choice(WORDS) + (rng.choice(".,?;") if rng.random() < stop_chance else "")

    return " ".join(chunk() for _ in range(words))


def owned_words(block):
    return [
        (offset + word.start, word.text)
        for offset, passage in split_passages(block)
        for word in find_words(passage.text)
        if passage.first <= word.start < passage.last
    ]


@pytest.mark.parametrize("seed", range(30))
def test_each_word_belongs_to_exactly_one_passage(seed):
    rng = random.Random(seed)
    block = random_block(rng, rng.randrange(1, 1500), rng.choice([0, 0.02, 0.2]))
    assert owned_words(block) == [(word.start, word.text) for word in find_words(block)]
    for offset, passage in split_passages(block):
        assert block[offset : offset + len(passage.text)] == passage.text
        assert len(passage.text) <= 640


@pytest.mark.parametrize("seed", range(10))
def test_an_edit_leaves_distant_passages_alone(seed):
    rng = random.Random(seed)
    start, rest = (random_block(rng, words, 0.15) for words in (20, 3000))
    before, after = (
        [
            passage
            for offset, passage in split_passages(text)
            if len(text) - offset < len(rest) - 1200
        ]
        for text in (f"{start} {rest}", f"one more word. {start} {rest}")
    )
    assert before == after
    assert len(before) > 20


def test_a_cut_inside_a_sentence_keeps_context_on_both_sides():
    block = random_block(random.Random(0), 1000, 0).replace(".", "").replace("`", "")
    passages = [each for at, each in split_passages(block) if 0 < at < len(block) - 700]
    assert all(each.first > 40 and len(each.text) - each.last > 40 for each in passages)
    assert len(passages) > 8


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("see https://example.org/form or form@example.org now", "see or now"),
        ("call form_data(), a.form, ./form, --form, $form and `the form`", "call and"),
        ("the 3rd form (form), [form][2] and form2", "the form form form and"),
        ("well-known—it's done--or...not", "well known it's done or not"),
    ],
)
def test_only_prose_counts_as_words(text, words):
    assert " ".join(word.text for word in find_words(text)) == words


def test_capitals_are_common_words_only_where_a_sentence_opens():
    text = 'Hope met Mr. Stone at NASA. Then she said, "Come in", and used an iPhone.'
    names = [word.text for word in find_words(text) if not word.is_common]
    assert names == ["Mr", "Stone", "NASA", "iPhone"]
