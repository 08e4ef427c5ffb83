"""Chooses, for a dictionary word, the one step that leads to the words that it is made from."""

from collections import Counter
from collections.abc import Iterator, Mapping

from osimlint.languages.en.morphology.affixes import (
    FIRST_FORMS,
    LAST_FORMS,
    PARTICLES,
    PREFIXES,
    Trust,
)
from osimlint.languages.en.morphology.steps import (
    Step,
    american_spellings,
    derivations,
    halves,
    inflection_name,
    inflections,
    strip_prefixes,
)
from osimlint.languages.en.recipe.senses import Kinship, SenseIndex

# A form that outnumbers its supposed base by more than this is a word of its own: his, during.
_MOST_FORMS_PER_BASE = 40
# Each half of a compound that nothing else vouches for must be at least this common.
_COMMON_COUNT = 100
_FUNCTION_WORD_COUNT = 20_000
# A word that closes this many compounds is likely to be half of any word that ends with it.
_COMPOUNDS_TO_VOUCH = 12
# Counts as low as this say nothing about which of two words is commoner.
_COUNT_NOISE = 5
# The longer a base, the less likely it is to match by chance, and the less evidence it needs.
# By kinship, the shortest base for a learned, a productive and a transparent affix.
_SHORTEST_BASE = {
    Kinship.NONE: (8, 7, 4),
    Kinship.ECHOED: (6, 5, 3),
    Kinship.MENTIONED: (4, 3, 3),
    Kinship.LINKED: (3, 3, 3),
}

_Scored = Iterator[tuple[float, Step]]


class StepChooser:
    def __init__(self, senses: SenseIndex, counts: Mapping[str, int]) -> None:
        self._senses = senses
        self._counts = counts

    def candidates(self, word: str) -> list[Step]:
        """Return the steps that the evidence allows, best first."""
        formations = [
            *self._suffixed(word),
            *self._prefixed(word),
            *self._compounded(word),
            *self._classical(word),
            *self._linked(word),
        ]
        formations.sort(key=lambda scored: (-scored[0], -self._count(scored[1].bases[0])))
        inflected = [*self._irregular(word), *self._regular(word)]
        inflected.sort(key=lambda step: -self._count(step.bases[0]))
        return [*inflected, *self._respelled(word), *(step for _, step in formations)]

    def by_analogy(self, word: str, openers: Counter[str], closers: Counter[str]) -> list[Step]:
        """Return the splits that only other compounds vouch for: air+man, like chair+man."""
        if "v" in self._senses.of(word).classes:
            return []
        found = []
        for first, last in halves(word, shortest=3):
            if first in PREFIXES or self._is_suffix(last) or not self._is_defined(last):
                continue
            # An s may link the halves: sports+man.
            for modifier in filter(self._is_defined, {first, first.removesuffix("s")}):
                parts, uses = (modifier, last), (openers[modifier], closers[last])
                # A short part matches by chance, so it must itself be at home in compounds.
                at_home = all(n >= 5 - len(part) for n, part in zip(uses, parts, strict=True))
                common = all(self._is_word(p) and not self._outnumbers(word, p, 2) for p in parts)
                is_long = len(last) > 4 and len(modifier) > 3 and not self._is_suffix(last[1:])
                if (uses[1] >= _COMPOUNDS_TO_VOUCH or is_long) and at_home and common:
                    found.append(((uses[0] + 1) * (uses[1] + 1), Step(parts)))
        return [step for _, step in sorted(found, reverse=True)]

    def mentions(self, word: str, base: str) -> bool:
        return self._senses.kinship(word, base) >= Kinship.MENTIONED

    def _is_suffix(self, part: str) -> bool:
        return any(rule.spelling == part for rule in derivations.endings(f"_{part}"))

    def _count(self, word: str) -> int:
        return self._counts.get(word, 0)

    def _is_word(self, word: str) -> bool:
        return word in self._counts

    def _can_take(self, base: str, classes: str) -> bool:
        """Tell whether the base is a word of one of the classes, or of no recorded class."""
        if not self._is_word(base):
            return False
        own = self._senses.of(base).classes
        return not set(own).isdisjoint(classes) if own else len(base) > 3

    def _is_defined(self, word: str) -> bool:
        return bool(self._senses.of(word).classes)

    def _is_name(self, word: str) -> bool:
        return bool(self._senses.of(word).synsets) and not self._is_defined(word)

    def _outnumbers(self, word: str, base: str, times: float) -> bool:
        return self._count(word) > times * (self._count(base) + _COUNT_NOISE)

    def _irregular(self, word: str) -> Iterator[Step]:
        classes = self._senses.of(word).classes
        for base, word_class in self._senses.irregular.get(word, []):
            if base == word or not self._is_word(base):
                continue
            if classes in ("", "a", "ar") or (
                (word_class == "n" or self.mentions(word, base))
                and not self._outnumbers(word, base, 2)
            ):
                suffix = inflection_name(word, word_class)
                yield Step((base,), suffix=suffix, inflects=not classes)

    def _regular(self, word: str) -> Iterator[Step]:
        if any(base == word for base, _ in self._senses.irregular.get(word, [])):
            return  # WordNet lists a word as its own exception to say that it is not inflected.
        classes = self._senses.of(word).classes
        for base, rule in inflections.strip(word):
            # Of two-letter words, only verbs inflect: goes, but not its.
            if len(base) < 2 or not self._can_take(base, rule.attaches_to if base[2:] else "v"):
                continue
            if rule.attaches_to == "a" and (set(classes) - set("ar") or not self._is_defined(base)):
                continue
            if self._outnumbers(word, base, _MOST_FORMS_PER_BASE):
                continue
            plausible = "v" not in classes and len(base) > 2 and not self._outnumbers(word, base, 5)
            if not classes or plausible or self.mentions(word, base):
                # A form with a definition of its own (building, glasses) stays a headword.
                yield Step((base,), suffix=rule.name, inflects=not classes)

    def _respelled(self, word: str) -> Iterator[Step]:
        synsets = self._senses.of(word).synsets
        for other in filter(self._is_word, american_spellings(word)):
            shared = synsets & self._senses.of(other).synsets
            if 2 * len(shared) > len(synsets) if synsets else len(word) > 6:
                yield Step((other,))

    def _support(self, word: str, base: str, trust: Trust) -> float | None:
        """Score an affixation, or return None if it may be an accident of spelling."""
        if not self._senses.of(word).synsets:
            shortest = 3 if trust >= Trust.PRODUCTIVE else 5
            likely = len(base) >= shortest and not self._outnumbers(word, base, 5)
            return trust + len(base) / 10 if likely else None
        kinship = self._senses.kinship(word, base)
        if len(base) < _SHORTEST_BASE[kinship][trust]:
            return None
        times = _MOST_FORMS_PER_BASE if kinship == Kinship.MENTIONED else 10
        # Words are counted in lower case only, so a name's count says nothing: Darwin+ism.
        is_name = kinship and len(base) > 5 and self._is_name(base)
        if kinship < Kinship.LINKED and not is_name and self._outnumbers(word, base, times):
            return None
        return kinship + trust / 2 + len(base) / 10

    def _suffixed(self, word: str) -> _Scored:
        classes = self._senses.of(word).classes
        for base, rule in derivations.strip(word):
            if len(base) < 3 or base == word or not self._can_take(base, rule.attaches_to):
                continue
            if len(base) >= len(word) and self._outnumbers(word, base, 5):
                continue
            fits = not classes or not set(classes).isdisjoint(rule.makes)
            trust = rule.trust if fits else Trust.LEARNED
            # A long base and a long suffix, both spelled in full, seldom meet by chance.
            if trust and len(base) > 4 and len(rule.spelling) > 2 and word == base + rule.spelling:
                trust = Trust.TRANSPARENT
            if score := self._support(word, base, trust):
                # Adding a suffix beats exchanging one: organ+ism, rather than organic+ism.
                exchanges = len(base) >= len(word) - 1 and len(rule.replaces) > 1
                bonus = -1 if exchanges and rule.trust == Trust.LEARNED else 0.5
                yield score + bonus, Step((base,), suffix=rule.name)

    def _prefixed(self, word: str) -> _Scored:
        for prefix, base in strip_prefixes(word):
            if self._is_word(base):
                if score := self._support(word, base, PREFIXES[prefix]):
                    yield score, Step((base,), prefix)
            else:  # The base may be a word only with its hyphen: un + self-conscious.
                for first, last in halves(base, shortest=3):
                    if first in PARTICLES and len(last) > 3 and self._is_word(last):
                        yield 1, Step((first, last), prefix)

    def _compounded(self, word: str) -> _Scored:
        for parts in halves(word, shortest=2):
            first, last = parts
            if (
                first in PREFIXES
                or self._is_suffix(last)
                or not all(map(self._can_compound, parts))
            ):
                continue
            if first in PARTICLES and len(last) > 2:
                yield 2 + len(last) / 10, Step(parts)
                continue
            mentioned = sum(part in self._senses.of(word).described_by for part in parts)
            if mentioned == 2 or self._is_likely_compound(word, parts, bool(mentioned)):
                # Moon+scape rather than moons+cape: the first half is seldom inflected.
                plain = self._is_defined(first)
                yield mentioned + plain / 2 + min(map(len, parts)) / 10, Step(parts)

    def _can_compound(self, part: str) -> bool:
        # Of two-letter words only the commonest do: up, in, by.
        return self._count(part) >= _FUNCTION_WORD_COUNT if len(part) == 2 else self._is_word(part)

    def _is_likely_compound(self, word: str, parts: tuple[str, str], mentioned: bool) -> bool:
        if any(self._outnumbers(word, part, 2) for part in parts):
            return False  # Determine is far commoner than deter.
        shortest = min(map(len, parts))
        common = min(map(self._count, parts)) >= _COMMON_COUNT
        if mentioned and all(map(self._is_defined, parts)):
            return common or shortest > 3
        senses = self._senses.of(word)
        if not senses.synsets:
            return common and shortest > 2
        # Chance splits are mostly of Latin verbs (mode+rate), and true compounds mostly nouns.
        related = any(self._senses.kinship(word, part) for part in parts)
        return (
            common
            and shortest > 3
            and (senses.classes == "n" or (related and "v" not in senses.classes))
        )

    def _classical(self, word: str) -> _Scored:
        for first, last in halves(word, shortest=3):
            if last in LAST_FORMS:
                root, suffix = LAST_FORMS[last]
                if first in PREFIXES:
                    yield 3, Step((root,), first, suffix, bound=(root,))
                elif first in FIRST_FORMS or first.endswith("o") or last == "ectomy":
                    base = self._word_behind(word, first)
                    bound = (root,) if base else (first, root)
                    yield 3, Step((base or first, root), suffix=suffix, bound=bound)
            elif first in FIRST_FORMS and len(last) > 3 and self._is_word(last):
                yield 3, Step((first, last), bound=(first,))
            elif first in FIRST_FORMS and len(first) > 4 and len(last) > 4:
                yield 0, Step((first, last), bound=(first, last))

    def _word_behind(self, word: str, form: str) -> str | None:
        """Find the word that a combining form stands for: climate, for climato."""
        stem = form.removesuffix("o")
        if form in FIRST_FORMS or len(stem) < 4:
            return None
        bases = (stem + ending for ending in ("", "e", "a", "y", "us", "um"))
        return next((b for b in bases if self._is_word(b) and self.mentions(word, b)), None)

    def _linked(self, word: str) -> _Scored:
        """Follow WordNet's links where the stem changes: destruction, from destroy."""
        for base in sorted(filter(self._is_word, self._senses.of(word).derivatives)):
            shared = sum(word[:end] == base[:end] for end in range(1, len(base) + 1))
            if shared < max(3, len(base) / 2) or self._rank(base) >= self._rank(word):
                continue
            room = len(word) - shared + 1
            if rule := next(
                (r for r in derivations.endings(word) if len(r.spelling) <= room), None
            ):
                yield 1 + shared / 10, Step((base,), suffix=rule.name)

    def _rank(self, word: str) -> tuple[int, int]:
        return len(word), -self._count(word)
