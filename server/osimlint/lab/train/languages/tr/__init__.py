"""Training Turkish."""

from osimlint.detect.effort import Effort
from osimlint.lab.train.languages import Course
from osimlint.lab.train.languages.tr.lexicon import build_lexicon
from osimlint.lab.train.languages.tr.space import build_space

COURSE = Course(
    build_lexicon,
    build_space,
    encoder="FacebookAI/xlm-roberta-base",
    adapter_units=256,
    slip_power=0.55,
    # Inflecting look-alikes takes time, so only doubted words are set beside theirs.
    effort=Effort(glance_bar=-2.3, gate_bar=-2.3, doubt_bar=-2.1, hint_weight=0, looks_rate=45),
    default_rate=3.8,
)
