"""How alike two words look, by the two measures of Ercan and Yıldız (2025), from 0 to 1."""

# The corners of the paper's OSIM-REL space. Relatedness and similarity share the scale.
LOW, MIDDLE, HIGH = 0.25, 0.5, 0.75
# The most letters in a word that is compared with a whole list, whose edits are counted in bytes.
LONGEST_WORD = 100


def editsim(a: str, b: str) -> float:
    from rapidfuzz.distance import Levenshtein  # Linting needs only the constants above.

    return Levenshtein.normalized_similarity(a, b)


def over_ft23(a: str, b: str) -> float:
    """Return the share of the smaller set of 2- and 3-grams that the larger one holds too."""
    ours, theirs = ft23(a), ft23(b)
    return len(ours & theirs) / min(len(ours), len(theirs))


def ft23(word: str) -> set[str]:
    return set(ngrams(word, 2, 3))


def ngrams(word: str, shortest: int, longest: int) -> list[str]:
    """Return the word's character n-grams as fastText makes them, with its ends marked."""
    marked = f"<{word}>"
    return [
        marked[start : start + size]
        for start in range(len(marked))
        for size in range(shortest, min(longest, len(marked) - start) + 1)
    ]


def region(relatedness: float, similarity: float) -> str | None:
    """Name the pair's region of the OSIM-REL space, if it lies in one of the five with a name."""
    if relatedness < LOW and similarity >= MIDDLE:
        return "OSIM-UNR Q4" if similarity >= HIGH else "OSIM-UNR Q3"
    if LOW <= relatedness < HIGH or LOW <= similarity < HIGH:
        return None
    return f"{'OSIM' if similarity >= HIGH else 'ODIS'}-{'HREL' if relatedness >= HIGH else 'UNR'}"
