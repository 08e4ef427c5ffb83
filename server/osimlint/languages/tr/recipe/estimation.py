"""Learns from word counts how common each stem and suffix is, which ranks a word's parses."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from tqdm import tqdm

from osimlint.languages.tr.morphology.grammar import PRODUCTIVE
from osimlint.languages.tr.morphology.inflection import Ending, Stem, inflect, last_vowel
from osimlint.languages.tr.morphology.parser import END, Parse, Parser

_ROUNDS = 3
_UNSEEN_STEM = 0.05
_FEWEST_USES = 25  # For a stem that the dictionary lacks, such as `yetkili` or `sürül`.
_COMMON_FORM = 3

_Readings = Mapping[str, Sequence[tuple[Stem, Ending]]]


def estimate(stems: Sequence[Stem], counts: Mapping[str, float]) -> tuple[Parser, list[str]]:
    """Return a parser for these stems and the common ones made of them, and the words it reads."""
    common = {word: count for word, count in counts.items() if count >= _COMMON_FORM}
    parser, scored = _fit(stems, common)
    uses: defaultdict[Stem, float] = defaultdict(float)
    for parse, share in _shares(parser, scored):
        for stem in _derived(parse):
            uses[stem] += share * counts[parse.spelling]
    listed = {(stem.headword, stem.kind) for stem in stems}
    derived = [
        stem
        for stem, count in uses.items()
        if count >= _FEWEST_USES and (stem.headword, stem.kind) not in listed
    ]
    parser, scored = _fit([*stems, *derived], counts)
    return parser, list(scored)


def _fit(stems: Sequence[Stem], counts: Mapping[str, float]) -> tuple[Parser, _Readings]:
    """Expectation-maximisation, from a start that prefers the parse with the fewest suffixes."""
    parser = Parser(dict.fromkeys(stems, 1.0), {})
    scored = {
        word: [(parse.stem, parse.ending) for parse in parses]
        for word in tqdm(counts, desc="parsing", unit="word", mininterval=1)
        if (parses := parser.parses(word))
    }
    for number in range(_ROUNDS):
        uses = dict.fromkeys(stems, _UNSEEN_STEM)
        endings: defaultdict[tuple[str, Ending], float] = defaultdict(float)
        for parse, share in _shares(parser, scored, flatness=1 if number else 0.1):
            count = counts[parse.spelling]
            # Until the last pass, a stem earns more by many forms than by one common one.
            uses[parse.stem] += share * (count if number == _ROUNDS - 1 else count**0.5)
            endings[parse.stem.kind, parse.ending] += share * count**0.75
        parser = Parser(dict(sorted(uses.items(), key=lambda use: -use[1])), _chances(endings))
    return parser, scored


def _shares(
    parser: Parser, scored: _Readings, flatness: float = 1
) -> Iterator[tuple[Parse, float]]:
    for word, ways in scored.items():
        parses = [parser.parse(word, *way) for way in ways]
        total = sum(parse.uses**flatness for parse in parses)
        yield from ((parse, parse.uses**flatness / total) for parse in parses)


def _chances(endings: Mapping[tuple[str, Ending], float]) -> dict[str, dict[str, float]]:
    steps: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (kind, ending), count in endings.items():
        for first, then in pairwise([kind, *ending, END]):
            steps[first][then] += count  # type: ignore[assignment]
    return {
        first: {
            then: float(f"{(uses + 0.1) / (after.total() + 1):.3g}") for then, uses in after.items()
        }
        for first, after in steps.items()
    }


def _derived(parse: Parse) -> Iterator[Stem]:
    kind: str | None = parse.stem.kind
    for size, suffix in enumerate(parse.ending, start=1):
        if not (kind := PRODUCTIVE.get(kind or "", {}).get(suffix)):
            return
        plain = inflect(parse.stem, parse.ending[:size])
        bound = plain[:-1] + "ğ" if plain.endswith("k") else plain
        stem = Stem(plain, kind, plain, bound, last_vowel(plain))
        yield stem._replace(headword=inflect(stem, ("mAk",))) if kind == "verb" else stem
