"""Training English."""

from functools import cache

from osimlint.lab.train.recipe import Course, Workshop
from osimlint.lab.train.space.shipped import train_space
from osimlint.lab.wordnet import open_wordnet
from osimlint.languages.en.recipe.confusions import with_lists
from osimlint.languages.en.recipe.lexicon import build_lexicon
from osimlint.languages.en.recipe.morphology import compile_morphology
from osimlint.languages.morphology import load_analyser, load_lexicon
from osimlint.lexicon.error_model import ErrorTables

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


def _with_lists(tables: ErrorTables, shop: Workshop) -> ErrorTables:
    return with_lists(tables, load_lexicon(shop.out, "en"), _wordnet(shop.wordnet))


COURSE = Course(
    _build_lexicon,
    _build_space,
    encoder="distilbert/distilroberta-base",
    adapter_units=0,
    error_type_power=0.9,
    injected={
        "word": 2500,
        "classic": 1500,
        "malapropism": 1300,
        "capitalised": 900,
        "rare": 500,
        "phrase": 400,
        "spacing": 600,
        "doubled": 150,
        "unrelated": 1500,
    },
    suspect_rate=500,
    candidate_rate=45,
    false_alarm_rates={"high": 10, "default": 1.0, "low": 0.2},
    fix_margin=2.5,
    language_model="HuggingFaceTB/SmolLM2-135M",
    with_lists=_with_lists,
)
