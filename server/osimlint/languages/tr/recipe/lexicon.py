"""The lexicon stage for Turkish: its stems, how common each form is, and what looks like what."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from wordfreq import get_frequency_dict

from osimlint.errors import OsimlintError
from osimlint.lab.train.lexicon.counting import count_words
from osimlint.lab.train.lexicon.lookalikes import search_all, write_lexicon, write_lines
from osimlint.lab.train.recipe import BuildContext
from osimlint.languages.morphology.sorted_table import write_table
from osimlint.languages.tr.morphology.grammar import PRODUCTIVE
from osimlint.languages.tr.morphology.inflection import Stem
from osimlint.languages.tr.morphology.letters import fold, skeleton
from osimlint.languages.tr.morphology.lexicon import FORM_COUNTS_FILE, FORMS_FILE
from osimlint.languages.tr.morphology.names import NAMES_FILE
from osimlint.languages.tr.morphology.parser import Parser
from osimlint.languages.tr.recipe.dictionary import WORD, read_names, read_stems
from osimlint.languages.tr.recipe.estimation import estimate
from osimlint.lexicon.search import MOST_LOOKALIKES, Lookalikes, LookalikeSearch, Query

_SIZE_POWER = 0.4  # A large file counts for less a word, so that statutes do not drown the rest.
_FEWEST_USES = 2  # For a stem to be suggested.
_LETTER_NAME = re.compile(r"[^dnv]?e|[^o]")
# No writer wants to be asked whether they meant a slur or an obscenity.
_RUDE = re.compile(
    r"am|amcık|bok(?:tan|lu|luk)?|dalyarak|gavat|gavur|göt|ibne(?:lik)?|kahpe|kaltak|orospu(?:luk)?"
    r"|pezevenk|piç|puşt|sıçmak|sik|sik(?:il|iş|tir)?mek|sikiş|siktir|sürtük|taşak|yarra?k|yarak"
    r"|yavşak|zenci"
)


def build_lexicon(context: BuildContext) -> None:
    counts = _balanced_counts(context.shards)
    parser, forms = estimate(read_stems(), counts)
    parser.save(context.out)
    write_table(context.out / NAMES_FILE, dict.fromkeys(read_names(), ("",)))
    write_lines(context.out / FORMS_FILE, forms)
    np.save(context.out / FORM_COUNTS_FILE, np.array([counts[form] for form in forms], np.float32))

    uses: defaultdict[str, float] = defaultdict(float)
    for stem, count in parser.counts.items():
        uses[stem.headword] += count
    words = sorted(uses, key=lambda word: (-uses[word], word))
    ids = {word: word_id for word_id, word in enumerate(words)}
    never_suggested = {word for word in words if uses[word] < _FEWEST_USES or _RUDE.fullmatch(word)}
    never_suggested.update(filter(_LETTER_NAME.fullmatch, words))
    table = [Lookalikes(np.zeros(0, np.intp), np.zeros(0, np.uint8))] * len(words)
    for is_verb in (True, False):
        # The commonest shape of a headword stands for it.
        stems = {
            s.headword: s for s in reversed(list(parser.counts)) if (s.kind == "verb") == is_verb
        }
        for headword, found in _search(
            parser, list(stems.values()), never_suggested, ids, context.threads
        ):
            verbal = table[ids[headword]]  # As `yemek` has, which is also a noun.
            table[ids[headword]] = Lookalikes(
                np.append(verbal.ids, found.ids), np.append(verbal.error_types, found.error_types)
            )
    stem_counts = [max(round(uses[word]), 1) for word in words]
    write_lexicon(
        context.out, words, stem_counts, sorted(map(ids.__getitem__, never_suggested)), table
    )


def _balanced_counts(shards: Sequence[Path]) -> dict[str, float]:
    """Half from the corpus and half from wordfreq, which knows everyday language better."""
    files = [counts for counts in count_words(shards, fold) if counts]
    if not files:
        raise OsimlintError("the corpus holds no words in lower case")
    size = sum(counts.total() for counts in files)
    scale = size / sum(counts.total() ** _SIZE_POWER for counts in files)
    mixed: defaultdict[str, float] = defaultdict(float)
    for counts in files:
        weight = scale * counts.total() ** (_SIZE_POWER - 1)
        for word, count in counts.items():
            mixed[word] += weight * count
    for word, frequency in get_frequency_dict("tr").items():
        if frequency * size >= 1:
            mixed[fold(word)] += frequency * size
    return {word: mixed[word] for word in sorted(mixed) if WORD.fullmatch(word)}


def _search(
    parser: Parser, stems: list[Stem], never_suggested: set[str], ids: dict[str, int], threads: int
) -> list[tuple[str, Lookalikes]]:
    among = [stem for stem in stems if stem.headword not in never_suggested]
    if not among:
        return []
    # Spelling follows sound in Turkish. What writers confuse instead is letters with diacritics.
    search = LookalikeSearch(
        [stem.plain for stem in among],
        [skeleton(stem.plain) for stem in among],
        np.array([parser.counts[stem] + 1 for stem in among]),
        most_for_short_words=MOST_LOOKALIKES,
    )
    bases = {stem: _bases(parser, stem) for stem in stems}
    families = defaultdict(list)
    for at, stem in enumerate(among):
        for base in bases[stem]:
            families[base].append(at)
    queries = [
        Query(stem.plain, [skeleton(stem.plain)], {at for b in bases[stem] for at in families[b]})
        for stem in stems
    ]
    word_ids = np.array([ids[stem.headword] for stem in among])
    return [
        (stem.headword, Lookalikes(word_ids[found.ids], found.error_types))
        for stem, found in zip(stems, search_all(search, queries, threads), strict=True)
    ]


def _bases(parser: Parser, stem: Stem) -> set[str]:
    """Itself, and what it is a regular derivative of. To swap two such is grammar, not a slip."""
    regular = {suffix for suffixes in PRODUCTIVE.values() for suffix in suffixes}
    parses = parser.parses(stem.plain)
    return {stem.headword} | {
        parse.stem.headword
        for parse in parses
        if parse.ending and regular.issuperset(parse.ending) and len(parse.stem.plain) > 2
    }
