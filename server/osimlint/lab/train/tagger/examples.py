"""Turns clean passages into batches for the tagger, with errors to find and masks to fill."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np
import torch
from torch import Tensor

from osimlint.lab.train.errors.injection import Injector
from osimlint.lexicon.words import Lexicon
from osimlint.model.pieces import PieceTokenizer
from osimlint.prose.words import SENTENCE_END, find_words

_SWAP_RATES = (0.04, 0.1, 0.1, 0.16)  # Varied, so that one error says nothing about the next.
_BATCH_PIECES = 2000
_PASSAGES_SORTED_TOGETHER = 3000
_IDENTIFIER = re.compile(r"(?<!\S)(?=\S*(?:_|\w\.\w\w|\(\)|[a-z][A-Z]|/\w+/))[\w./()-]*[\w)]")
NO_WORD = -1


@dataclass
class _Example:
    pieces: list[int]
    words: dict[int, str] = field(default_factory=dict)  # By the place of their first piece.
    meant: dict[int, int] = field(default_factory=dict)  # As a place in the list of look-alikes.
    hidden: dict[int, int] = field(default_factory=dict)  # Place of a mask -> the piece under it.


@dataclass(frozen=True)
class Batch:
    """Tensors of passages by pieces. `words`, which has places in `spellings`, and the two after
    it hold NO_WORD where they do not apply."""

    pieces: Tensor
    visible: Tensor
    words: Tensor
    meant: Tensor
    hidden: Tensor
    spellings: list[str]

    def to(self, device: torch.device) -> Batch:
        grids = (self.pieces, self.visible, self.words, self.meant, self.hidden)
        pieces, visible, words, meant, hidden = (grid.to(device) for grid in grids)
        return Batch(pieces, visible, words, meant, hidden, self.spellings)


class Examples:
    def __init__(
        self,
        passages: Sequence[str],
        lexicon: Lexicon,
        tokenizer: PieceTokenizer,
        errors: Injector,
        seed: int,
        *,
        mask_rate: float,
    ) -> None:
        self._passages = passages
        self._lexicon = lexicon
        self._tokenizer = tokenizer
        self._errors = errors
        self._seed = seed
        self._mask_rate = mask_rate

    def chunks(self, first: int) -> Iterator[list[Batch]]:
        """Yield the batches in chunks, each of which depends on the seed and its number alone."""
        for number in count(first):
            rng = random.Random(f"{self._seed} {number}")
            size = min(_PASSAGES_SORTED_TOGETHER, len(self._passages))
            texts = (
                self._passages[(number * size + at) % len(self._passages)] for at in range(size)
            )
            examples = [self._example(self._vary(text, rng), rng) for text in texts]
            examples.sort(key=lambda example: len(example.pieces))
            groups: list[list[_Example]] = [[]]
            for example in examples:
                if groups[-1] and (len(groups[-1]) + 1) * len(example.pieces) > _BATCH_PIECES:
                    groups.append([])
                groups[-1].append(example)
            rng.shuffle(groups)
            yield [_batch(group) for group in groups]

    @staticmethod
    def _vary(text: str, rng: random.Random) -> str:
        """Add what real files have and the corpus lacks: inline code, headings, lone sentences."""
        if rng.random() < 0.7:
            text, identifiers = _IDENTIFIER.subn(r"`\g<0>`", text)
            if identifiers or rng.random() < 0.03:
                text = re.sub(
                    r"(?<= )[a-z]{4,}(?=[ ,.])",
                    lambda word: f"`{word[0]}`" if rng.random() < 0.04 else word[0],
                    text,
                )
        chance = rng.random()
        if chance < 0.3:
            starts = [0, *(end.end() for end in SENTENCE_END.finditer(text)), len(text)]
            at = rng.randrange(len(starts) - 1)
            text = text[starts[at] : starts[at + 1]].strip()
        if chance < 0.12:
            chunks = text.split()
            start = rng.randrange(len(chunks))
            text = " ".join(chunks[start : start + rng.randint(1, 8)]).strip(".,;:")
            if rng.random() < 0.75:
                text = text[:1].upper() + text[1:]
        return text

    def _example(self, clean: str, rng: random.Random) -> _Example:
        text, swaps = self._errors.corrupt(clean, find_words(clean), rng.choice(_SWAP_RATES), rng)
        meant = {swap.start: swap.meant for swap in swaps}
        pieces = self._tokenizer.of_text(text)
        example, lexicon = _Example(list(pieces.ids)), self._lexicon
        for word in find_words(text):
            folded = lexicon.fold(word.text)
            if not (0 <= lexicon.id_of(folded) < lexicon.table_size and word.is_common):
                continue
            places = pieces.span(word.start, word.end)
            if word.start in meant:
                example.words[places[0]] = folded
                example.meant[places[0]] = lexicon.index_of(folded, meant[word.start]) or 0
            elif rng.random() < self._mask_rate * min(len(word.text) / 4, 2):
                # The masked language model reveals a word from the left, one piece at a time.
                for place in places[rng.randrange(len(places)) :]:
                    example.hidden[place] = example.pieces[place]
                    example.pieces[place] = self._tokenizer.mask
            else:
                example.words[places[0]] = folded
        return example


def _batch(examples: list[_Example]) -> Batch:
    shape = (4, len(examples), len(examples[-1].pieces))
    pieces, words, meant, hidden = grids = np.full(shape, NO_WORD)
    spellings: list[str] = []
    for row, example in enumerate(examples):
        pieces[row, : len(example.pieces)] = example.pieces
        words[row, list(example.words)] = len(spellings) + np.arange(len(example.words))
        spellings += example.words.values()
        for grid, cells in ((meant, example.meant), (hidden, example.hidden)):
            grid[row, list(cells)] = list(cells.values())
    tensors = torch.from_numpy(grids)
    return Batch(
        tensors[0].clamp(min=0),
        tensors[0] != NO_WORD,
        tensors[1],
        tensors[2],
        tensors[3],
        spellings,
    )
