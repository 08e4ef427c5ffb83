"""A text to check, and the way from the detections to its findings."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import filterfalse, takewhile
from pathlib import Path

from osimlint.codes import LISTED
from osimlint.detect.detection import Detection
from osimlint.engine.confusions import listed_detections
from osimlint.engine.finding import Finding
from osimlint.languages.identification import choose_languages
from osimlint.languages.profile import DEFAULT_LANGUAGE, OTHER_LANGUAGE, word_key_in
from osimlint.project.config import Config
from osimlint.project.paths import absolute
from osimlint.prose.block import Block, normalise
from osimlint.prose.cells import Cell, cell_at, markdown_cells
from osimlint.prose.formats import Format, Prose, read_prose
from osimlint.prose.lines import LineIndex
from osimlint.prose.source import Source
from osimlint.prose.spans import Spans
from osimlint.prose.words import SENTENCE_END

_APOSTROPHE = re.compile(r"(?<=\w)['’ʼ](?=\w)")
_WORD = re.compile(r"\w+(?:'\w+)*")
_LAYOUT = re.compile(r"[\t-\r\x85\u2028\u2029]")  # Tabs and line breaks.
_NEIGHBOUR = re.compile(r"\w+(?:'\w+)*|[.!?](?= )")
_NEIGHBOURS = 2  # A side: enough to tell findings apart, few enough to outlive nearby edits.
_SENTENCE_REACH = 120
_REACH = 200  # Characters, so that a block of a million words is not searched whole.


@dataclass(eq=False)
class Document:
    text: str
    format: Format
    config: Config = field(default_factory=Config)
    path: Path | None = None
    headings: Sequence[str | None] = ()
    """As a `Source` has them."""
    unchecked: tuple[str, ...] = field(default=(), init=False)
    """Its languages that no model reads. The linter fills this in."""

    @classmethod
    def of(cls, source: Source, format: Format, config: Config, path: Path) -> Document:
        return cls(source.text, format, config, path, source.headings)

    @cached_property
    def prose(self) -> Prose:
        return read_prose(self.text, self.format, self.path)

    @cached_property
    def lines(self) -> LineIndex:
        return LineIndex(self.text)

    @cached_property
    def cells(self) -> list[Cell]:
        return markdown_cells(self.text, self.path) if self.format.name == "notebook" else []

    @cached_property
    def named_language(self) -> str | None:
        """The one that the configuration gives to the whole text."""
        return self.config.language_for(self.path)

    @cached_property
    def detected_languages(self) -> list[str]:
        """Each block's, which may be `OTHER_LANGUAGE`. Nothing is reported in those blocks."""
        if self.named_language:
            return [self.named_language] * len(self.prose.blocks)
        return choose_languages([block.text for block in self.prose.blocks])

    @cached_property
    def languages(self) -> list[str]:
        """The language whose model and capitals each block is given to."""
        return [
            DEFAULT_LANGUAGE if code == OTHER_LANGUAGE else code for code in self.detected_languages
        ]

    def findings(self, detections: Iterable[Detection]) -> list[Finding]:
        return self.to_report(self.placed(detections))

    def placed(self, detections: Iterable[Detection]) -> list[Finding]:
        """In source order, with the listed confusions, less what comments and patterns let be."""
        taken = Spans(each.span for each in self._listed)
        found = [
            each
            for each in map(self._finding, detections)
            if each and not taken.overlap(*each.span)
        ]
        return sorted([*found, *self._listed], key=lambda each: each.start)

    @cached_property
    def _listed(self) -> list[Finding]:
        detections = listed_detections(self.config.confusions, self.prose.blocks, self.languages)
        return list(filter(None, map(self._finding, detections)))

    @cached_property
    def _not_prose(self) -> Spans:
        matches = (
            found for each in self.config.ignore_patterns for found in each.finditer(self.text)
        )
        return Spans(found.span() for found in matches if found[0])

    def to_report(self, placed: Iterable[Finding]) -> list[Finding]:
        """Less what the configuration or the baseline let be."""
        found = list(filter(None, map(self._as_configured, placed)))
        if found and self.path and self.config.baseline:
            found = self.config.baseline.new_findings(absolute(self.path), found)
        return list(map(self._as_reader_sees, found))

    def locate(self, offset: int) -> tuple[int, int] | None:
        """The block, and the offset in it, of the prose at or just after a source offset."""
        blocks = self.prose.blocks
        if not blocks:
            return None
        # Footnotes and captions put blocks out of source order, and inside one another.
        starts = [(block.start, index) for index, block in enumerate(blocks)]
        earlier = sorted((start for start in starts if start[0] <= offset), reverse=True)
        for _, index in earlier[:2]:
            block = blocks[index]
            if (place := block.offset_of(offset)) < len(block.text):
                return index, place
        later = [start for start in starts if start[0] > offset]
        if later:
            return min(later)[1], 0
        return earlier[0][1], len(blocks[earlier[0][1]].text) - 1

    def is_replaceable(self, block: Block, start: int, end: int) -> bool:
        """Whether the source of `block.text[start:end]` is that very text, and free to change."""
        span = block.source_span(start, end)
        source = self.text[slice(*span)]
        return (
            self.format.rewritable
            and block.is_verbatim(start, end)
            and normalise(source) == block.text[start:end]
            and not _LAYOUT.search(source)
            and not self.prose.protected.overlap(*span)
        )

    def _is_ignored(self, block: Block, detection: Detection, language: str) -> bool:
        """A comment that covers any word of a phrase covers the phrase."""
        return any(
            self.prose.ignores(block.source_span(*word.span())[0], word[0], word_key_in(language))
            for word in _WORD.finditer(block.text, detection.start, detection.end)
        )

    def _as_configured(self, finding: Finding) -> Finding | None:
        allows = partial(self.config.allows, finding.word, language=finding.language)
        if finding.code not in {LISTED, *self.config.codes} or allows(finding.suggestions[0]):
            return None
        return replace(finding, suggestions=tuple(filterfalse(allows, finding.suggestions)))

    def _as_reader_sees(self, finding: Finding) -> Finding:
        """With its place, where a line of the file means nothing in the writer's own program."""
        if self.cells:
            return replace(finding, cell=cell_at(self.cells, finding.start).place(finding.start))
        if self.headings:
            start, end = self.lines.line_span(finding.line)
            before = self.text[max(start, finding.start - _SENTENCE_REACH) : finding.start + 1]
            after = self.text[finding.start + 1 : min(end, finding.end + _SENTENCE_REACH)]
            opens = max((found.end() for found in SENTENCE_END.finditer(before)), default=0)
            closes = next((found.end() for found in SENTENCE_END.finditer(after)), None)
            sentence = normalise(before[opens:] + after[:closes])
            return replace(finding, heading=self.headings[finding.line - 1], sentence=sentence)
        return finding

    def _finding(self, detection: Detection) -> Finding | None:
        block, language = self.prose.blocks[detection.block], self.languages[detection.block]
        word = block.text[detection.start : detection.end]
        start, end = block.source_span(detection.start, detection.end)
        if language != self.detected_languages[detection.block] and detection.code != LISTED:
            return None
        if self._is_ignored(block, detection, language) or self._not_prose.overlap(start, end):
            return None
        suggestions = list(detection.suggestions)
        if "'" in word + "".join(suggestions):
            own = _APOSTROPHE.search(self.text[start:end])
            apostrophe = own[0] if own else self._usual_apostrophe
            suggestions = [each.replace("'", apostrophe) for each in suggestions]
            word = word.replace("'", apostrophe)
        line, column = self.lines.position(start)
        end_line, end_column = self.lines.position(end)
        replaceable = self.is_replaceable(block, detection.start, detection.end)
        return Finding(
            word=word,
            suggestions=tuple(suggestions),
            code=detection.code,
            confidence=detection.confidence,
            start=start,
            end=end,
            line=line,
            column=column,
            end_line=end_line,
            end_column=end_column,
            context=_context(block.text, detection.start, detection.end),
            replaceable=replaceable,
            fixable=replaceable
            and detection.fixable
            and not self.prose.quotations.overlap(start, end),
            language=language,
        )

    @cached_property
    def _usual_apostrophe(self) -> str:
        used = _APOSTROPHE.findall(self.text)
        return "’" if used.count("’") > used.count("'") else "'"


def _context(text: str, start: int, end: int) -> str:
    before = _NEIGHBOUR.findall(text[max(0, start - _REACH) : start])[::-1]
    after = _NEIGHBOUR.findall(text[end : end + _REACH])
    return " ".join([*_in_sentence(before)[::-1], f"[{text[start:end]}]", *_in_sentence(after)])


def _in_sentence(neighbours: list[str]) -> list[str]:
    return list(takewhile(lambda token: token not in ".!?", neighbours[:_NEIGHBOURS]))
