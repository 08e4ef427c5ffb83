"""One plot for each study."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.figure import Figure

if TYPE_CHECKING:
    from osimlint.lab.studies.affixes import experiment as affixes
    from osimlint.lab.studies.derivation import experiment as derivation
    from osimlint.lab.studies.inflection import experiment as inflection
    from osimlint.lab.studies.senses import experiment as senses

_PANELS_A_ROW = 3
_MOST_POINTS = 500  # Of each language.
_MARKERS = "o^sDvP"


def of_affixes(results: Mapping[str, affixes.Result]) -> Figure:
    figure = Figure(figsize=(11, 0.4 + 5 * len(results)), layout="constrained")
    parts = figure.subfigures(len(results), squeeze=False)[:, 0]
    for part, (space, result) in zip(parts, results.items(), strict=True):
        part.suptitle(f"{space}: each suffix's share of each cluster")
        grid = part.subplots(2, len(result.clusterings) // 2, sharex=True)
        for axes, each in zip(grid.flat, result.clusterings, strict=True):
            sizes = np.sum(each.counts, axis=1)
            shares = np.array(each.counts) / sizes[:, None]
            image = axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
            axes.set_title(f"{each.method}{', normalised' * each.normalised}", size=10)
            axes.set_xticks(range(len(result.suffixes)), result.suffixes, rotation=90, size=8)
            axes.set_yticks(range(len(sizes)), map(str, sizes), size=7)
        part.supylabel("pairs in the cluster", size=9)
        part.colorbar(image, ax=grid, shrink=0.6)
    return figure


def of_derivation(results: Mapping[str, derivation.Result]) -> Figure:
    columns = min(len(results), _PANELS_A_ROW)
    rows = -(-len(results) // columns)
    figure = Figure(figsize=(1 + 3.4 * columns, 1 + 3.4 * rows), layout="constrained")
    for at, (space, result) in enumerate(results.items(), start=1):
        axes, test = figure.add_subplot(rows, columns, at), result.given
        size = 16 if len(test.cosines) < 200 else 2
        axes.axline((0, 0), slope=1, color="black", linewidth=0.7)
        axes.scatter(test.weak.cosines, test.cosines, size, alpha=0.7, label="mean (weak)")
        axes.scatter(test.strong.cosines, test.cosines, size, alpha=0.7, label="highest (strong)")
        limits = (min(0, *test.cosines, *test.weak.cosines) - 0.05, 1.05)
        axes.set(xlim=limits, ylim=limits)
        axes.set_title(space, size=9)
    figure.axes[0].legend(loc="lower right", fontsize=8)
    figure.suptitle("Above the line, the hypothesis holds", size=10)
    figure.supxlabel("base's cosine with its siblings", size=10)
    figure.supylabel("base's cosine with its derived word", size=10)
    return figure


def of_senses(result: senses.Result) -> Figure:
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


def of_inflection(embedded: inflection.Embedded) -> Figure:
    from matplotlib.lines import Line2D
    from sklearn.manifold import TSNE

    random, every = np.random.default_rng(0), np.array(embedded.languages)
    markers = {n: _MARKERS[at % len(_MARKERS)] for at, n in enumerate(dict.fromkeys(every))}
    samples = [random.permutation(np.flatnonzero(every == n))[:_MOST_POINTS] for n in markers]
    rows = np.concatenate(samples)
    tsne = TSNE(perplexity=min(30, (len(rows) - 1) / 3), init="random", random_state=0)
    places = tsne.fit_transform(embedded.states[rows])
    figure = Figure(figsize=(10, 4.8), layout="constrained")
    for axes, field in zip(figure.subplots(1, 2), ("number", "karaka"), strict=True):
        labels = np.array([getattr(embedded.readings[row], field) for row in rows])
        colours = {name: f"C{at}" for at, name in enumerate(sorted(set(labels) - {""}))}
        keys = [Line2D([], [], color=c, linewidth=6, label=name) for name, c in colours.items()]
        for language, marker in markers.items():
            chosen = every[rows] == language
            shades = [colours.get(label, "lightgrey") for label in labels[chosen]]
            axes.scatter(*places[chosen].T, 14, marker=marker, facecolors="none", edgecolors=shades)
            keys.append(Line2D([], [], color="grey", marker=marker, linewidth=0, label=language))
        axes.legend(handles=keys, loc="upper center", bbox_to_anchor=(0.5, 0), ncols=5, fontsize=8)
        axes.set(title=f"Unseen nouns by {field} (t-SNE)", xticks=[], yticks=[])
    return figure
