"""What a run of the generator can be told. The command imports this without the lab extra."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from osimlint.model.packs import ModelChoice

STAGES = ("pool", "pairs", "relatedness", "filters")
SIMILARITIES = ("editsim", "over_ft23")
PATH_MEASURES = ("wup", "path", "lch")
CONTENT_MEASURES = ("lin", "jcn", "res")
MEASURES = PATH_MEASURES + CONTENT_MEASURES
WORD_CLASSES = {"noun": "n", "verb": "v"}
# In the order of the paper's Table 12.
FILTERS = (
    *("shared-root", "relatedness", "derivation", "type-hierarchy", "word-match"),
    *("type-blacklist", "type-pair", "affix"),
)


@dataclass(frozen=True)
class Recipe:
    model: ModelChoice
    morpholex: Path | None
    wordnet: Path
    information_content: Path | None
    lists: Path | None
    pool: Path | None
    word_classes: str
    min_length: int
    similarities: Sequence[str]
    min_q3: float
    min_q4: float
    measure: str | None
    max_relatedness: float | None
    """Without these two, the lists' own apply."""
    skipped_filters: Collection[str]
    stages: Sequence[str]
    reasons: bool
