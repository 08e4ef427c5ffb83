"""Training Turkish."""

from dataclasses import replace
from pathlib import Path

from osimlint.lab.train.errors.confusions import listed_pairs, table_lines
from osimlint.lab.train.recipe import BuildContext, LanguageRecipe
from osimlint.languages.morphology import load_lexicon
from osimlint.languages.tr.recipe.lexicon import build_lexicon
from osimlint.languages.tr.recipe.space import build_space
from osimlint.lexicon.error_model import ErrorTables


def _with_lists(tables: ErrorTables, context: BuildContext) -> ErrorTables:
    lines = table_lines(Path(__file__).with_name("confusions.txt"))
    groups = ([[headword] for headword in line.split()] for line in lines)
    return replace(tables, listed=listed_pairs(load_lexicon(context.out, "tr"), groups))


RECIPE = LanguageRecipe(
    build_lexicon,
    build_space,
    encoder="FacebookAI/xlm-roberta-base",
    adapter_units=256,
    error_type_power=0.55,
    injected={
        "word": 12000,
        "malapropism": 4000,
        "classic": 1000,
        "attached": 3600,
        "detached": 2400,
        "diacritics": 2400,
        "no diacritics": 1200,
    },
    suspect_rate=800,
    candidate_rate=100,
    false_alarm_rates={"high": 10, "default": 2.5, "low": 0.5},
    fix_margin=4,
    ranker_decay=10,  # It has a fifth as much text as English to be fitted on.
    undiacritised_share=0.05,
    mined_times=0,  # The time does more good as training, while most text is still unread.
    with_lists=_with_lists,
)
