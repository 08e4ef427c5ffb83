"""Training English."""

from functools import cache

from osimlint.lab.train.recipe import BuildContext, LanguageRecipe
from osimlint.lab.train.space.shipped import train_space
from osimlint.lab.wordnet import open_wordnet
from osimlint.languages.en.recipe.confusions import with_lists
from osimlint.languages.en.recipe.lexicon import build_lexicon
from osimlint.languages.en.recipe.morphology import compile_morphology
from osimlint.languages.morphology import load_analyser, load_lexicon
from osimlint.lexicon.error_model import ErrorTables

_wordnet = cache(open_wordnet)


def _build_lexicon(context: BuildContext) -> None:
    wordnet = _wordnet(context.wordnet)
    counts = build_lexicon(
        context.shards, context.out, context.word_lists, wordnet, context.threads
    )
    compile_morphology(context.out, wordnet, counts)


def _build_space(context: BuildContext) -> None:
    train_space(
        list(dict.fromkeys(context.shards)),
        context.out,
        context.work,
        load_analyser(context.out, "en"),
        seed=context.seed,
        threads=context.threads,
        wordnet=_wordnet(context.wordnet),
    )


def _with_lists(tables: ErrorTables, context: BuildContext) -> ErrorTables:
    return with_lists(tables, load_lexicon(context.out, "en"), _wordnet(context.wordnet))


RECIPE = LanguageRecipe(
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
