"""Takes a stem apart, down to its most atomic roots."""

from functools import lru_cache, reduce
from typing import NamedTuple

from osimlint.languages.tr.morphology.affixes import ATOMS
from osimlint.languages.tr.morphology.inflection import Stem, inflect, last_vowel
from osimlint.languages.tr.morphology.letters import skeleton
from osimlint.languages.tr.morphology.parser import Parser
from osimlint.languages.tr.morphology.splits import Splitter, suffix_chains

_SHORTEST_UNLISTED = 5


class Parts(NamedTuple):
    prefixes: tuple[str, ...] = ()
    roots: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()

    def then(self, other: Parts) -> Parts:
        return Parts(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))


class Deriver:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self.parts = lru_cache(maxsize=1 << 16)(self._parts)

    def unlisted(self, word: str) -> Parts | None:
        """Split a noun that the dictionary lacks. Its base may be lacking too."""
        if parts := self._best(word, False, 0):
            return parts
        for size in range(len(word) - 2, _SHORTEST_UNLISTED - 1, -1):
            start = word[:size]
            base = Stem(start, "noun", start, start, last_vowel(start) or "e")
            for chain in suffix_chains(skeleton(word[size:]), False, False):
                ending = tuple(suffix.name for suffix in chain)
                if max(suffix.ambiguity for suffix in chain) < 2 and inflect(base, ending) == word:
                    parts = self._best(start, False, 0) or Parts(roots=(start,))
                    return parts.then(Parts(suffixes=ending))
        return None

    def _parts(self, stem: Stem | str) -> Parts:
        if isinstance(stem, str):
            return Parts(roots=(stem,))
        is_verb = stem.kind == "verb"
        word = stem.plain if is_verb else stem.headword
        if word in ATOMS and not is_verb:
            return Parts(roots=(word,))
        # These kinds are known to be compounds, so nothing speaks for leaving them whole.
        count = 0 if stem.kind in ("compound", "third") else self._parser.counts[stem]
        return self._best(word, is_verb, count) or Parts(roots=(word,))

    def _best(self, word: str, is_verb: bool, count: float) -> Parts | None:
        splits = Splitter(self._parser, word, is_verb, count).splits()
        best = max(splits, default=None, key=lambda split: split.score)
        if best is None or best.score < 0:
            return None
        whole = reduce(Parts.then, map(self.parts, best.bases), Parts(prefixes=best.prefixes))
        return whole.then(Parts(suffixes=best.suffixes))
