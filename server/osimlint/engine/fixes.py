"""The check that every fix passes before it is made or offered.

Its span holds exactly the finding's text, and the new text reads as the old one did but for that
span. All of a document's fixes are tried together, so it is parsed a few times, however many.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from osimlint.engine.document import Document
from osimlint.engine.finding import Finding
from osimlint.errors import OsimlintError
from osimlint.project.rewrite import write_atomically
from osimlint.project.sources import load_source
from osimlint.prose.block import normalise
from osimlint.prose.formats import read_prose
from osimlint.prose.source import Source, Splice, spliced

Fix = tuple[Finding, str]

_TRIES = 8  # Each drops the fixes that the last one showed to do harm.
_MOST_ASIDES = 100  # Footnotes and captions between the start of a block and a word in it.


class _Placed(NamedTuple):
    fix: Fix
    block: int
    in_block: Splice


def confident_fixes(findings: Iterable[Finding]) -> list[Fix]:
    return [(finding, finding.suggestions[0]) for finding in findings if finding.fixable]


def splices_of(fixes: Iterable[Fix]) -> list[Splice]:
    return [Splice(finding.start, finding.end, new) for finding, new in fixes]


def safe_fixes(document: Document, fixes: Sequence[Fix]) -> list[Fix]:
    """Those that may be made together, in source order. Of two that overlap, the first is kept."""
    try:
        placed = _place(document, fixes) if fixes else []
    except OsimlintError:  # An edit has left the text unreadable.
        return []
    for _ in range(_TRIES):
        if not placed or not (harmed := _harmed_blocks(document, placed)):
            return [each.fix for each in placed]
        placed = [each for each in placed if each.block not in harmed]
    return []


def with_fixes_checked(document: Document, findings: Sequence[Finding]) -> list[Finding]:
    """The findings, of which only those whose suggestions are all safe stay replaceable."""
    safe = {finding for finding in findings if finding.replaceable}
    for rank in range(max((len(finding.suggestions) for finding in safe), default=0)):
        tried = [
            (each, each.suggestions[rank])
            for each in findings
            if each in safe and rank < len(each.suggestions)
        ]
        safe -= {finding for finding, _ in {*tried} - {*safe_fixes(document, tried)}}
    return [
        finding if finding in safe else replace(finding, replaceable=False, fixable=False)
        for finding in findings
    ]


def apply_fixes(source: Source, document: Document, fixes: Sequence[Fix]) -> list[Fix]:
    """Make those of the fixes that are safe in the document's file, and return them."""
    path = document.path
    assert path
    if safe := safe_fixes(document, fixes):
        if not path.is_file() or load_source(path).text != source.text:
            raise OsimlintError(f"{path}: changed while it was being checked, so it was not fixed")
        write_atomically(path, source.edited(splices_of(safe)))
    return safe


def _place(document: Document, fixes: Sequence[Fix]) -> list[_Placed]:
    """By offsets alone, since in an editor a finding may be older than the text."""
    blocks = document.prose.blocks
    starts = sorted((block.start, number) for number, block in enumerate(blocks))
    placed: list[_Placed] = []
    for finding, new in sorted(fixes, key=lambda fix: fix[0].start):
        if placed and finding.start < placed[-1].fix[0].end:
            continue
        word = normalise(finding.word)
        started = bisect_right(starts, (finding.start, len(blocks)))
        for _, number in reversed(starts[max(0, started - _MOST_ASIDES) : started]):
            block = blocks[number]
            start = block.offset_of(finding.start)
            end = start + len(word)
            if block.text[start:end] == word and block.source_span(start, end) == finding.span:
                if document.is_replaceable(block, start, end):
                    placed.append(_Placed((finding, new), number, Splice(start, end, new)))
                break
    return placed


def _harmed_blocks(document: Document, placed: Sequence[_Placed]) -> set[int]:
    """The blocks whose fixes are to blame, if the new text does not read as it should."""
    by_block: defaultdict[int, list[Splice]] = defaultdict(list)
    for each in placed:
        by_block[each.block].append(each.in_block)
    expected = [block.text for block in document.prose.blocks]
    for number, splices in by_block.items():
        expected[number] = normalise(spliced(expected[number], splices))
    text = spliced(document.text, splices_of(each.fix for each in placed))
    try:
        found = [block.text for block in read_prose(text, document.format, document.path).blocks]
    except OsimlintError:
        return set(by_block)
    # In plain text, the length of a line has a say in whether the next one is a new block.
    if " ".join(found) == " ".join(expected):
        return set()
    intact = set(found)
    if changed := {number for number in by_block if expected[number] not in intact}:
        return changed
    # A fix has left its own block whole and harmed another, most likely a later one.
    pairs = enumerate(zip_longest(expected, found))
    first = next(number for number, (one, other) in pairs if one != other)
    return {max((number for number in by_block if number <= first), default=min(by_block))}
