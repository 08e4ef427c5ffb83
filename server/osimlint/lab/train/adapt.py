"""Fits a model's vocabulary, root space and house usage to a team's own documents."""

import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from osimlint.detect import house
from osimlint.detect.evidence import FUNCTION_WORDS
from osimlint.errors import OsimlintError
from osimlint.lexicon.morphology import load_lexicon
from osimlint.lexicon.words import UNKNOWN, Lexicon
from osimlint.model import manifest
from osimlint.model.space import SpaceArrays, array_files, unit_rows
from osimlint.prose.passages import split_passages
from osimlint.prose.words import find_words

_PACKAGING = ("*.py", "*.toml", "__pycache__", "build", "*.egg-info")
_FEWEST_USES = 3  # Once or twice may be a slip.
_FEWEST_PAIR_USES = 2
_FEWEST_WORDS = 1000
_WORD_WEIGHT = 0.7
_PAIR_WEIGHT = 0.6
_MOST_PAIR_USES = 20
_FULL_PULL = 3.0  # At this keyness, a word's contexts here count as much as its old vector.

Passages = Sequence[NDArray[np.int64]]


class Summary(NamedTuple):
    words: int
    new_words: int


def adapt(blocks: Iterable[str], base: Path, out: Path) -> Summary:
    language = manifest.read_manifest(base).language
    if (base / house.FILE).exists():
        raise OsimlintError(f"{base} is adapted already; start from the model that it came from")
    if out.exists() and any(out.iterdir()):
        raise OsimlintError(f"{out} is not empty; remove it, or choose another --out")
    lexicon = load_lexicon(base, language)
    passages = _read(blocks, lexicon)
    uses = Counter(word for passage in passages for word in passage if word)
    if uses.total() < _FEWEST_WORDS:
        raise OsimlintError(f"found {uses.total()} words of prose; adapting takes {_FEWEST_WORDS}")

    jargon = sorted(
        word
        for word, count in uses.items()
        if count >= _FEWEST_USES and word not in lexicon.ids and word.isalpha()
    )
    ids = lexicon.ids | {word: len(lexicon.words) + at for at, word in enumerate(jargon)}
    numbered = [np.array([ids.get(word, UNKNOWN) for word in each], np.int64) for each in passages]
    general = np.concatenate([lexicon.counts, np.zeros(len(jargon), lexicon.counts.dtype)])
    keyness = _keyness(np.array([uses[word] for word in ids]), general)

    out.parent.mkdir(parents=True, exist_ok=True)
    # Built apart and then renamed, so that an interrupted run leaves nothing in the way.
    with TemporaryDirectory(dir=out.parent) as scratch:
        folder = Path(scratch, "model")
        shutil.copytree(base, folder, ignore=shutil.ignore_patterns(*_PACKAGING))
        for name, lines in (("words.txt", jargon), ("sounds.txt", [""] * len(jargon))):
            with (folder / name).open("a", encoding="utf-8", newline="\n") as file:
                file.writelines(f"{line}\n" for line in lines)
        np.save(folder / "counts.npy", general)
        np.save(folder / house.FILE, _house_usage(numbered, keyness))
        space = _with_new_rows(SpaceArrays(*map(np.load, array_files(base))), lexicon, len(jargon))
        _pull_towards_contexts(space, numbered, keyness)
        for path, array in zip(array_files(folder), space, strict=True):
            np.save(path, np.asarray(array))
        manifest.write_manifest(folder, language)
        folder.replace(out)
    return Summary(uses.total(), len(jargon))


def _read(blocks: Iterable[str], lexicon: Lexicon) -> list[list[str]]:
    """Each passage's words, with names blank. A pasted paragraph counts once, with its slips."""
    passages = (passage.text for block in blocks for _, passage in split_passages(block))
    return [
        [_as_listed(word.text, lexicon) if word.is_common else "" for word in find_words(text)]
        for text in dict.fromkeys(passages)
    ]


def _as_listed(word: str, lexicon: Lexicon) -> str:
    word_id = lexicon.id_of(folded := lexicon.fold(word))
    return folded if word_id == UNKNOWN else lexicon.words[word_id]


def _keyness(uses: NDArray[np.int64], general: NDArray[np.integer]) -> NDArray[np.float64]:
    """The log of how much commoner each word is here than in general text, or 0 if it is not."""
    expected = general / general.sum() * uses.sum()
    keyness = np.log(np.maximum((uses - _FEWEST_USES + 2) / (expected + 1), 1))
    keyness[:FUNCTION_WORDS] = 0
    return np.asarray(keyness)


def _house_usage(passages: Passages, keyness: NDArray[np.float64]) -> NDArray[np.void]:
    pairs, uses = np.unique(
        np.concatenate([house.pair(words[:-1], words[1:]) for words in passages]),
        return_counts=True,
    )
    usual = (pairs != UNKNOWN) & (uses >= _FEWEST_PAIR_USES)
    terms = np.flatnonzero(keyness)
    entries = np.zeros(len(terms) + usual.sum(), house.ENTRY)
    entries["key"] = np.concatenate([terms, pairs[usual]])
    entries["support"] = np.concatenate(
        [
            _WORD_WEIGHT * keyness[terms],
            _PAIR_WEIGHT * np.log1p(np.minimum(uses[usual], _MOST_PAIR_USES)),
        ]
    )
    return entries


def _with_new_rows(space: SpaceArrays, lexicon: Lexicon, new: int) -> SpaceArrays:
    """Give the words that follow the lexicon's own a blank vector each, and no roots."""
    return space._replace(
        rows=np.insert(space.rows, len(lexicon.words), len(space.vectors) + np.arange(new)),
        vectors=np.pad(space.vectors, [(0, new), (0, 0)]),
        root_offsets=np.pad(space.root_offsets, (0, new), mode="edge"),
    )


def _pull_towards_contexts(
    space: SpaceArrays, passages: Passages, keyness: NDArray[np.float64]
) -> None:
    """Move the field's own terms towards the words that they stand among here."""
    vectors = unit_rows(space.vectors)
    contexts, pull = np.zeros_like(vectors), np.zeros(len(vectors))
    for words in passages:
        rows = np.unique(space.rows[words[words >= FUNCTION_WORDS]])
        contexts[rows] += unit_rows(vectors[rows].sum(0) - vectors[rows])
    np.maximum.at(pull, space.rows[: len(keyness)], np.minimum(keyness / _FULL_PULL, 1))
    moved = np.flatnonzero(pull)
    blended = unit_rows(vectors[moved] + pull[moved, None] * unit_rows(contexts[moved]))
    space.vectors[moved] = np.rint(127 * blended)
