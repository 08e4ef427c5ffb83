"""The study's tables and its plot."""

from collections.abc import Iterator, Mapping

import numpy as np
from matplotlib.figure import Figure

from osimlint.lab.studies.options import p_value, percent, titled
from osimlint.lab.studies.senses.experiment import Result
from osimlint.lab.studies.senses.methods import Method
from osimlint.wording import counted


def tables(result: Result, methods: Mapping[str, Method]) -> Iterator[str]:
    rows = [["", "error %", "root seen", "ambiguous", "p", "window", "classifier", "features"]]
    for name, score in result.scores.items():
        figures = map(percent, (score.error, score.seen_error, score.ambiguous_error))
        each = methods.get(name)
        recipe = [str(each.window), each.classifier, " ".join(each.features)] if each else [""] * 3
        rows.append([name, *figures, p_value(score.p), *recipe])
    sizes = f"{counted(result.sentences, 'sentence')}, {counted(result.words, 'word')} with a sense"
    yield titled(sizes, rows)
    shares = {
        "an ambiguous root": result.ambiguous,
        "an unseen root or sense": result.unseen_senses,
    }
    if result.unlisted_senses is not None:
        shares["such a sense that KeNet does not offer either"] = result.unlisted_senses
    shares |= {f"no {name} vector": share for name, share in result.unknown_vectors.items()}
    yield titled("Words that have", [[name, f"{percent(n)}%"] for name, n in shares.items()])


def plot(result: Result) -> Figure:
    figure = Figure(figsize=(6.4, 1 + 0.25 * len(result.scores)), layout="constrained")
    axes = figure.subplots()
    errors = [100 * score.error for score in result.scores.values()]
    spreads = [100 * np.std(score.fold_errors) for score in result.scores.values()]
    axes.errorbar(errors, list(result.scores), xerr=spreads, fmt="o")
    axes.axvline(errors[0], color="black", linewidth=0.7)
    axes.set_xlabel("error (%), with its standard deviation over the folds")
    axes.invert_yaxis()
    axes.grid(alpha=0.3)
    return figure
