"""Generates denominal and root-derived verbs from a language's root-and-pattern templates."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from osimlint.errors import OsimlintError
from osimlint.lab.studies.derivation.triplets import Triplet
from osimlint.lab.studies.files import Vocabulary, read_text

_SLOT = re.compile("[123]")

_Verb = list[str]
"""Its forms, the infinitive first."""


@dataclass(frozen=True)
class _NounClass:
    templates: list[str]
    root: str
    verbs: list[str]


@dataclass(frozen=True)
class _Templates:
    """`he.toml` explains the fields."""

    consonant: str
    noun_mark: str
    noun_homographs: str
    neutral: list[list[str]]
    spelling: list[list[str]]
    verbs: dict[str, list[str]]
    nouns: list[_NounClass]

    def families(self, noun: str) -> Iterator[tuple[list[_Verb], list[_Verb]]]:
        """For each template that the noun fits, its denominal and its root-derived verbs."""
        for each in self.nouns:
            for template in each.templates:
                pattern = _SLOT.sub(f"({self.consonant})", _respelt(template, self.neutral))
                if match := re.fullmatch(pattern, _respelt(noun, self.neutral)):
                    root = match.groups()
                    longer = _filled(each.root, root)
                    slots = (longer[0], longer[1:-1], longer[-1])
                    yield self._conjugated(each.verbs, slots), self._conjugated(self.verbs, root)

    def is_homograph(self, form: str, noun: str) -> bool:
        pattern = self.noun_homographs.replace("{noun}", re.escape(_respelt(noun, self.neutral)))
        return bool(re.fullmatch(pattern, _respelt(form, self.neutral)))

    def _conjugated(self, names: Iterable[str], root: Sequence[str]) -> list[_Verb]:
        patterns = (self.verbs[name] for name in names)
        return [[_respelt(_filled(f, root), self.spelling) for f in forms] for forms in patterns]


def generate(name: str, vocabulary: Vocabulary) -> tuple[int, list[Triplet]]:
    """Return the number of candidates, and the triplets whose verbs the corpus attests.

    `name` is the code of a language whose templates are here, or the path of such a file.
    """
    shipped = Path(__file__).with_name(f"{name}.toml") if name.isalpha() else None
    path = shipped if shipped and shipped.is_file() else Path(name)
    try:
        fields = tomllib.loads(read_text(path))
        fields["nouns"] = [_NounClass(**each) for each in fields["nouns"]]
        return _generate(_Templates(**fields), vocabulary)
    except (ValueError, LookupError, TypeError, re.error) as error:
        raise OsimlintError(f"{path} is not a file of templates like he.toml: {error}") from error


def _generate(templates: _Templates, vocabulary: Vocabulary) -> tuple[int, list[Triplet]]:
    untagged, mark = vocabulary.untagged, templates.noun_mark
    nouns = vocabulary.nouns | {word[len(mark) :] for word in untagged if word.startswith(mark)}
    forms = untagged | vocabulary.verbs
    candidates, triplets = 0, []
    for noun in sorted(nouns):
        for denominals, others in templates.families(noun):
            candidates += len(denominals)
            siblings = tuple(verb[0] for verb in others if not forms.isdisjoint(verb))
            for verb in denominals if siblings else ():
                # A form that may be another verb's, or the noun's own, proves nothing.
                found = forms.intersection(verb).difference(*others)
                if any(f in vocabulary.verbs or not templates.is_homograph(f, noun) for f in found):
                    triplets.append(Triplet(noun, verb[0], siblings))
    return candidates, triplets


def _filled(template: str, root: Sequence[str]) -> str:
    return _SLOT.sub(lambda slot: root[int(slot[0]) - 1], template)


def _respelt(word: str, replacements: Iterable[Sequence[str]]) -> str:
    for pattern, replacement in replacements:
        word = re.sub(pattern, replacement, word)
    return word
