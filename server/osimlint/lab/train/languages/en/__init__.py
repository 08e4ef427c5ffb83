"""Training English."""

from functools import cache

from osimlint.detect.effort import Effort
from osimlint.lab.train.languages import Course, Workshop
from osimlint.lab.train.languages.en.lexicon import build_lexicon
from osimlint.lab.train.languages.en.morphology import compile_morphology
from osimlint.lab.train.space import train_space
from osimlint.lab.wordnet import open_wordnet
from osimlint.lexicon.morphology import load_analyser

_wordnet = cache(open_wordnet)


def _build_lexicon(shop: Workshop) -> None:
    wordnet = _wordnet(shop.wordnet)
    counts = build_lexicon(shop.shards, shop.out, shop.word_lists, wordnet, shop.threads)
    compile_morphology(shop.out, wordnet, counts)


def _build_space(shop: Workshop) -> None:
    train_space(
        list(dict.fromkeys(shop.shards)),
        shop.out,
        shop.work,
        load_analyser(shop.out, "en"),
        seed=shop.seed,
        threads=shop.threads,
        wordnet=_wordnet(shop.wordnet),
    )


COURSE = Course(
    _build_lexicon,
    _build_space,
    encoder="distilbert/distilroberta-base",
    adapter_units=0,
    slip_power=0.9,
    effort=Effort(
        glance_bar=-3.4,
        search_cost=2.2,
        gate_bar=-0.4,
        doubt_bar=-1.3,
        look_before=12,
        look_after=8,
        term_weight=1.0,
    ),
    default_rate=1.9,
    look_encoder="FacebookAI/roberta-base",
    judge_decay=12,
    judge_fits=6,
)
