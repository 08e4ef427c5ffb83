"""The stems of Zemberek's dictionary, as zeyrek reads it, and how each one changes."""

import contextlib
import io
import re
from collections.abc import Iterator
from typing import Any

from zeyrek.lexicon import RootLexicon

from osimlint.languages.tr.morphology.inflection import Stem, last_vowel
from osimlint.languages.tr.morphology.letters import fold

WORD = re.compile(r"[a-pr-vyzçğıöşü]+")
_FILES = ("master-dictionary.dict", "non-tdk.dict")
_NAME_FILES = ("proper.dict", "proper-from-corpus.dict", "person-names.dict", "locations-tr.dict")
_VOICED = str.maketrans("pçtkg", "bcdğğ")
_SOFTENS = re.compile(r"[aeıioöuü].*[aeıioöuü].*[pçtk]$")
_FRONT = str.maketrans("aıou", "eiöü")
_AORISTS = {"Aorist_A", "Aorist_I"}  # zeyrek adds the first even where the second is listed.
_INFLECTED = ("Noun", "Adj", "Num", "Pron")
# Pronouns with a possessor built in, which take the cases of one: birine, kendinde.
_POSSESSED = re.compile(r".*(?:biri|biriler?i|kaçı|çoğu|s[ıi]|kendi|kimi|ki|kü|tümü|diğeri)")

# Each form, its headword and its kind.
_PRONOUNS_AND_COPULAS = """
    o o predicate       bu bu predicate     şu şu predicate
    on o oblique        bun bu oblique      şun şu oblique
    onun o genitive     bunun bu genitive   şunun şu genitive
    benim ben genitive  senin sen genitive  bizim biz genitive  sizin siz genitive
    bana ben end        sana sen end        birbirleri birbiri third
    idi idi short       ise ise short       imiş imiş person
"""
_IRREGULAR = [
    Stem("demek", "verb", "de", "di", "e", "yA"),
    Stem("yemek", "verb", "ye", "yi", "e", "yA"),
    Stem("su", "noun", "su", "suy", "u", "sH"),
    Stem("ne", "noun", "ne", "ney", "e", "sH"),
    *(
        Stem(headword, kind, form, form, last_vowel(form))
        for form, headword, kind in re.findall(r"(\w+) (\w+) (\w+)", _PRONOUNS_AND_COPULAS)
    ),
]
_TIMES = {"önce", "sonra", "şimdi", "evvel", "geçen", "an"}
_REPLACED = {"demek_Verb", "yemek_Verb", "imek_Verb", "su_Noun", "o", "bu", "şu", "ne"}


def read_stems() -> list[Stem]:
    with contextlib.redirect_stdout(io.StringIO()):  # It lists each entry that it finds twice.
        items = sorted(RootLexicon.from_lines(_lines(_FILES)).items, key=lambda item: str(item.id_))
    stems = (stem for item in items for stem in _stems(item))
    return list(dict.fromkeys([*_IRREGULAR, *stems]))


def read_names() -> set[str]:
    names = (fold(line.partition(" ")[0]) for line in _lines(_NAME_FILES))
    return set(filter(str.isalpha, names))


def _lines(names: tuple[str, ...]) -> list[str]:
    files = (RootLexicon.RESOURCES_DIR / "tr" / name for name in names)
    return [line for file in files for line in file.read_text("utf-8").splitlines()]


def _stems(item: Any) -> Iterator[Stem]:
    marks = {attribute.name for attribute in item.attributes}
    headword, plain, part = fold(item.lemma), fold(item.root), item.primary_pos.value
    if not (WORD.fullmatch(headword) and (harmony := last_vowel(plain))):
        return
    if _REPLACED & {item.id_, headword} or "Informal" in marks:
        return
    if part == "Adj" and _SOFTENS.search(plain) and not marks & {"NoVoicing", "InverseHarmony"}:
        marks.add("Voicing")  # zeyrek infers this for nouns alone.
    if "InverseHarmony" in marks:
        harmony = harmony.translate(_FRONT)
    if item.secondary_pos.value == "Time" or headword in _TIMES:  # yarınki, dünkü
        relative = plain + ("kü" if harmony == "ü" else "ki")
        yield Stem(relative, "relative", relative, relative, relative[-1])
    bound, quirk = _bound(plain, marks), ""
    if part == "Verb":
        kind = "verb"
        quirk = "Hl" if "LastVowelDrop" in marks else "Ar" * (marks & _AORISTS == {"Aorist_A"})
    elif "CompoundP3sgRoot" in marks:
        kind, headword = "compound", fold(item.reference_item.lemma)
        bound = re.sub(r"(?:(?<=[aeıioöuü])[sy])?[ıiuü]$", "", headword)
    elif part == "Pron" and _POSSESSED.fullmatch(headword):
        yield Stem(headword, "third", plain, plain, harmony)
        kind = "noun"
    elif "CompoundP3sg" in marks:
        kind, bound = "third", plain
    else:
        kind = "noun" if part in _INFLECTED else "predicate"
        bound = bound if part in _INFLECTED else plain
    yield Stem(headword, kind, plain, bound, harmony, quirk)


def _bound(plain: str, marks: set[str]) -> str:
    if "Voicing" in marks:
        plain = plain[:-1] + ("g" if plain.endswith("nk") else plain[-1].translate(_VOICED))
    if "Doubling" in marks:
        plain += plain[-1]
    if "LastVowelDrop" in marks:
        plain = plain[:-2] + plain[-1]
    return plain
