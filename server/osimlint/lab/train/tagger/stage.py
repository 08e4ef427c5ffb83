"""Gathers what the tagger learns from, then prunes, trains and exports it."""

import random
from functools import partial

import torch

from osimlint.errors import OsimlintError
from osimlint.lab.train.errors.injection import Injector
from osimlint.lab.train.errors.learning import fold_of, learn_tables, prior_tables
from osimlint.lab.train.networks.encoder import Encoder, load_pretrained
from osimlint.lab.train.networks.pretrained import fetch_pretrained
from osimlint.lab.train.run import Run
from osimlint.lab.train.sampling import sample_passages
from osimlint.lab.train.tagger import export
from osimlint.lab.train.tagger.candidates import Candidates
from osimlint.lab.train.tagger.examples import Examples
from osimlint.lab.train.tagger.mining import hard_negatives
from osimlint.lab.train.tagger.network import Network
from osimlint.lab.train.tagger.pruning import Widths, prune_layers
from osimlint.lab.train.tagger.training import train_tagger
from osimlint.lab.train.tagger.vocabulary import cut_tokenizer, keep_pieces
from osimlint.languages.morphology import load_lexicon
from osimlint.lexicon.error_model import ErrorModel, ErrorTables
from osimlint.model.candidate_tokens import CandidateTokenizer, write_candidate_tokens
from osimlint.model.pieces import PieceTokenizer
from osimlint.model.tokenizers import TAGGER_TOKENIZER, load_tokenizer

_POSITIONS = 512
_WORDS_A_STEP, _PASSAGES_A_STEP, _FEWEST_SAMPLED_STEPS = 1500, 40, 1000
_CALIBRATION_FOLD = 0
_VOCABULARY_PASSAGES = 120_000
_SAMPLE_BATCHES = 20  # To prune and to quantise by.
_MASK_RATE = 0.03


def build_tagger(run: Run) -> None:
    options, base = run.options, run.base
    lexicon, passages = load_lexicon(run.out, options.language), _passages(run)
    # Calibration needs corrections that the tagger has not seen, even as injected errors.
    corrections = [item for item in run.corrections if fold_of(item) != _CALIBRATION_FOLD]
    tables = ErrorTables.load(run.out)
    if run.corrections:
        tables = learn_tables(tables, lexicon, corrections)
    lexicon.add_lookalikes(tables.added)
    sources = {item.source for item in corrections}

    torch.manual_seed(options.seed)
    start = (
        base.folder if base else _pretrained(run, passages[:_VOCABULARY_PASSAGES] + lexicon.forms)
    )
    tokenizer = PieceTokenizer(load_tokenizer(run.out / TAGGER_TOKENIZER))
    write_candidate_tokens(run.out, lexicon, tokenizer)
    candidates, teacher = Candidates(lexicon, CandidateTokenizer(run.out, lexicon, tokenizer)), None
    widths = Widths(options.lower_units, options.upper_units, options.head_width)
    if isinstance(start, Encoder):
        network = Network(start, candidates, run.recipe.error_type_power)
    else:
        network = export.import_tagger(start, candidates)
        sources |= export.learned_sources(start)
        if any(widths):
            teacher = export.import_tagger(start, candidates)

    # Corrections hold few malapropisms, so half of the text gets its errors from the prior.
    mixed = tables, prior_tables(run.recipe.error_type_power)
    injectors = [Injector(lexicon, ErrorModel(each, lexicon)) for each in mixed]
    examples = Examples(lexicon, tokenizer, injectors, options.seed)
    # An encoder with adapters also fills masks, and must be quantised for that too.
    mask_rate = _MASK_RATE if network.encoder.shape.adapter_units else 0
    samples = examples.injected(passages, 0, mask_rate)[:_SAMPLE_BATCHES]
    prune_layers(network, samples, widths)
    if base and run.recipe.mined_times and not teacher:
        size = options.steps * _PASSAGES_A_STEP
        mine = partial(
            hard_negatives, base, passages[: run.recipe.mined_times * size], options.jobs
        )
        passages = passages[:size] + run.kept(f"hard-negatives-{options.steps}.txt", mine)
        random.Random(options.seed).shuffle(passages)
    injected, real = partial(examples.injected, passages), examples.real(corrections)
    checkpoint = run.work / "tagger.pt"
    train_tagger(network, teacher, injected, real, checkpoint, options.steps, is_new=not base)
    export.export_tagger(network, samples, sources, run.out, knows_clitics=bool(lexicon.clitics))


def _passages(run: Run) -> list[str]:
    times = max(run.recipe.mined_times, 1) if run.base else 1
    steps = max(run.options.steps * times, _FEWEST_SAMPLED_STEPS)
    sample = partial(sample_passages, run.shards, steps * _WORDS_A_STEP, run.options.seed)
    if not (passages := run.kept("passages.txt", sample)):
        raise OsimlintError("the corpus holds no prose to train on")
    return passages


def _pretrained(run: Run, texts: list[str]) -> Encoder:
    """The encoder to start from. Its tokenizer and embeddings go to the model folder."""
    source = fetch_pretrained(run.encoder)
    kept = cut_tokenizer(source / TAGGER_TOKENIZER, texts, run.out / TAGGER_TOKENIZER)
    encoder = load_pretrained(source, _POSITIONS, run.recipe.adapter_units)
    if kept:
        keep_pieces(encoder, kept)
    export.save_pieces(encoder, run.out)
    export.load_pieces(encoder, run.out)
    return encoder
