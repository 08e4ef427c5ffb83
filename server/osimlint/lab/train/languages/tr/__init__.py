"""Training Turkish."""

from osimlint.lab.train.languages import Course
from osimlint.lab.train.languages.tr.lexicon import build_lexicon
from osimlint.lab.train.languages.tr.space import build_space

COURSE = Course(
    build_lexicon,
    build_space,
    encoder="FacebookAI/xlm-roberta-base",
    layers=8,
    slip_power=0.55,
    default_rate=3.8,
)
