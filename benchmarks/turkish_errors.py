"""Makes a labelled set by putting everyday Turkish errors into clean text, one to a paragraph.

    python benchmarks/turkish_errors.py CLEAN_FILE FOLDER
    osimlint evaluate detector FOLDER --language tr

The errors come from patterns of its own and not from the detector's edits, so an error that the
detector cannot propose counts as a miss. Only the analyser is shared, to tell words and suffixes.
"""

import argparse
import json
import random
import re
from collections import Counter
from functools import cache
from pathlib import Path

from osimlint.languages.tr.morphology import fold, load_lexicon
from osimlint.languages.tr.morphology.inflection import VOICELESS
from osimlint.languages.tr.morphology.parser import Parser
from osimlint.lexicon.error_model import ErrorTables
from osimlint.model.packs import pack_folder

MOST = 150  # Of each kind.
SAME_PAIR = 8
WORD = r"(?<![\w'’-])[a-zçğıöşüA-ZÇĞİÖŞÜ][a-zçğıöşü]*"
END = r"(?![\w'’-])"
PARTICLE = r"m[ıiuü](?:y[dm]\w+|y[ıiuü][mz]|s[ıiuü]n\w*|d[ıiuü]r\w*)?"
WITHOUT_DIACRITICS = str.maketrans("çğıöşüÇĞİÖŞÜâîû", "cgiosuCGIOSUaiu")
lexicon, parser = load_lexicon(pack_folder("tr")), Parser.load(pack_folder("tr"))
listed = ErrorTables.load(pack_folder("tr")).listed


def together(first, second):
    """Written as a suffix, de takes a suffix's sound."""
    is_hard = re.fullmatch("d[ae]", second) and first[-1] in VOICELESS
    return first + ("t" + second[1:] if is_hard else second)


def apart(first, second, suffixes):
    parses = parser.parses(fold(first + second))
    if parses and parses[0].ending and parses[0].ending[-1] in suffixes:
        return f"{first} {re.sub('^t', 'd', second)}"
    return None


def plain(word):
    wrong = word.translate(WITHOUT_DIACRITICS)
    return wrong if wrong != word and word.islower() and parser.parses(wrong) else None


@cache
def confused(word):
    others = listed.get(lexicon.entry_of(word), ())
    return lexicon.respell(word, lexicon.ids[others[len(word) % len(others)]]) if others else None


KINDS = {
    "de together": (rf"(?!ya )({WORD}) (d[ae]){END}", together),
    "de apart": (rf"({WORD})([dt][ae]){END}", lambda *parts: apart(*parts, ("DA", "nDA"))),
    "ki together": (rf"({WORD}) (ki){END}", together),
    "ki apart": (rf"({WORD})(ki){END}", lambda *parts: apart(*parts, ("ki",))),
    "particle": (rf"({WORD}) ({PARTICLE}){END}", together),
    "set form together": (rf"\b(ya|her|bir|hiçbir) (da|şey\w*){END}", together),
    "set form apart": (rf"\b(bir|hiç|her)(ço[kğ]\w*|kaç\w*|bir\w*|hangi|kes){END}", "{} {}".format),
    "diacritics": (rf"({WORD}){END}", plain),
    "no diacritics": (rf"({WORD}){END}", plain),
    "classic": (rf"({WORD}){END}", confused),
}


def errors(paragraphs, kind, rng):
    pattern, spoil = KINDS[kind]
    used = Counter()
    for text in rng.sample(paragraphs, len(paragraphs)):
        found = [(each, spoil(*each.groups())) for each in re.finditer(pattern, text)]
        found = [(each, wrong) for each, wrong in found if wrong and used[wrong] < SAME_PAIR]
        if found and used.total() < MOST:
            place, wrong = rng.choice(found)
            used[wrong] += 1
            text = text[: place.start()] + wrong + text[place.end() :]
            yield {
                "text": text.translate(WITHOUT_DIACRITICS) if kind == "no diacritics" else text,
                "start": place.start(),
                "end": place.start() + len(wrong),
                "right": place[0],
                "kind": kind,
            }


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("clean", type=Path)
    arguments.add_argument("folder", type=Path)
    args = arguments.parse_args()
    paragraphs = list(filter(None, args.clean.read_text(encoding="utf-8").split("\n")))
    rows = (row for kind in KINDS for row in errors(paragraphs, kind, random.Random(kind)))
    args.folder.mkdir(parents=True, exist_ok=True)
    lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    (args.folder / "injected-errors.jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main()
