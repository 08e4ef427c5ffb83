"""The four ways in which Ercan and Yıldız (2025) cut a word into units."""

from collections.abc import Callable
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.languages.morphology import WORDNET, load_analyser, morphology_of
from osimlint.lexicon.similarity import ngrams

SCHEMES = ("ngrams", "hyphens", "morphemes", "roots")


def segmenter(
    scheme: str,
    model_folder: Path,
    morpholex: Path | None = None,
    *,
    language: str = "en",
    wordnet: Path = WORDNET,
) -> Callable[[str], list[str]]:
    """Return a function from a word to its units, among which is not the word itself.

    N-grams are bare. Other units carry a mark: `-prefix`, `_root` or `_syllable`, `+suffix`.
    """
    if scheme not in SCHEMES:
        raise OsimlintError(f"there is no scheme {scheme!r}; choose from {', '.join(SCHEMES)}")
    module = morphology_of(language)
    if scheme == "ngrams":
        return lambda word: ngrams(module.fold(word), 3, 6)
    if scheme == "hyphens":
        return lambda word: [f"_{syllable}" for syllable in module.syllables(module.fold(word))]
    analyser = load_analyser(model_folder, language, morpholex, wordnet)
    if scheme == "roots":
        return lambda word: [f"_{root}" for root in analyser.analyse(word).roots]
    return lambda word: analyser.analyse(word).units
