"""Training Turkish."""

from osimlint.lab.train.recipe import LanguageRecipe
from osimlint.languages.tr.recipe.lexicon import build_lexicon
from osimlint.languages.tr.recipe.space import build_space

RECIPE = LanguageRecipe(
    build_lexicon,
    build_space,
    encoder="FacebookAI/xlm-roberta-base",
    adapter_units=256,
    error_type_power=0.55,
    injected={"word": 12_000},
    suspect_rate=700,
    candidate_rate=60,
    false_alarm_rates={"high": 10, "default": 3.8, "low": 0.5},
    fix_margin=4,
)
