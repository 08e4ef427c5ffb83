"""Runs the stages in order, and skips those that an interrupted run has finished."""

import sys

import torch

from osimlint.lab.train.calibration.likelihoods import RememberedLikelihoods
from osimlint.lab.train.calibration.stages import HELD_OUT_WORDS, Calibration
from osimlint.lab.train.errors.learning import learn_tables, prior_tables
from osimlint.lab.train.language_model.export import SAMPLE_WORDS, export_language_model
from osimlint.lab.train.lexicon.collocations import build_collocations
from osimlint.lab.train.networks.graph import keep_floats_unpacked
from osimlint.lab.train.networks.pretrained import fetch_pretrained
from osimlint.lab.train.recipe import BuildContext
from osimlint.lab.train.run import Run
from osimlint.lab.train.sampling import sample_held_out, sample_passages
from osimlint.lab.train.space.corpus import number_corpus
from osimlint.lab.train.tagger.export import learned_sources
from osimlint.lab.train.tagger.stage import build_tagger
from osimlint.languages.morphology import load_lexicon
from osimlint.model.manifest import write_manifest
from osimlint.model.model import Model


def train(run: Run) -> None:
    options = run.options
    torch.set_num_threads(options.jobs)
    run.begin()
    stages = {
        "lexicon": lambda run: run.recipe.build_lexicon(_context(run)),
        "collocations": _collocations,
        "space": lambda run: run.recipe.build_space(_context(run)),
        "errors": _errors,
        "language-model": _language_model,
        "tagger": build_tagger,
        "calibration": _calibration,
    }
    for name, stage in stages.items():
        done = run.work / (f"tagger-{options.steps}.done" if name == "tagger" else f"{name}.done")
        # Calibration always runs, since a longer tagger stage or other labelled text changes it.
        if name in options.stages and (name == "calibration" or not done.exists()):
            print(f"Stage: {name}", file=sys.stderr)
            stage(run)
            done.touch()
    for graph in run.out.glob("*.onnx"):  # Those from --from too.
        keep_floats_unpacked(graph)
    write_manifest(run.out, options.language)


def _context(run: Run) -> BuildContext:
    (work := run.work / "space").mkdir(exist_ok=True)
    options = run.options
    resources = options.wordnet, options.word_lists
    return BuildContext(
        run.shards, run.out, work, *resources, options.seed, options.jobs, options.sentence_encoder
    )


def _collocations(run: Run) -> None:
    corpus = number_corpus(list(dict.fromkeys(run.shards)), _context(run).work)
    build_collocations(corpus, load_lexicon(run.out, run.options.language), run.out)


def _errors(run: Run) -> None:
    tables = prior_tables(run.recipe.error_type_power)
    if run.recipe.with_lists:
        tables = run.recipe.with_lists(tables, _context(run))
    learn_tables(tables, load_lexicon(run.out, run.options.language), run.corrections).save(run.out)


def _language_model(run: Run) -> None:
    if run.language_model:
        passages = sample_passages(run.shards, SAMPLE_WORDS, run.options.seed)
        export_language_model(fetch_pretrained(run.language_model), passages, run.out)


def _calibration(run: Run) -> None:
    options = run.options
    model, learned = Model(run.out, options.language, run.out), learned_sources(run.out)
    held_out = sample_held_out(run.shards, HELD_OUT_WORDS, options.seed)
    # Without a language model of its own, the answers are the tagger's.
    file = run.work / f"likelihoods-{0 if run.language_model else options.steps}.jsonl"
    with RememberedLikelihoods(model.language_model, file) as model.language_model:
        calibration = Calibration(
            model, run.recipe, held_out, run.corrections, learned, options.seed, options.jobs
        )
        calibration.scorers(run.labelled).save(run.out)
