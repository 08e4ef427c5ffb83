"""The paper's figures 9 to 13, for the models at hand."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
from matplotlib import rc_context
from matplotlib.figure import Figure
from sklearn.manifold import TSNE

from osimlint.lab.evaluate.space.figures import Result
from osimlint.lab.evaluate.space.sets import PairSet
from osimlint.lab.unit_space import FILE, UnitSpace
from osimlint.lexicon.similarity import LOW
from osimlint.model.space import unit_rows

_SIZE = (6.4, 4.2)
_SCORE_BINS = np.linspace(0, 1, 41).tolist()
_SIMILARITY_STEP = 0.05
_FEWEST_PAIRS = 30  # In a step of similarity.
_FEWEST_AFFIX_USES = 50
_FEWEST_AFFIXES = 4
_AFFIX_COLOURS = {"-": "tab:red", "+": "tab:blue"}


def save_plots(
    folder: Path,
    sets: Sequence[PairSet],
    results: Mapping[str, Result],
    paths: Mapping[str, Path],
) -> Iterator[Path]:
    """Draw each plot for which there is data, and yield its file."""
    # Names come from users' files, and a dollar sign in one must not start a formula.
    with rc_context({"text.parse_math": False}):
        figures = {
            "histograms": _histograms(sets, results),
            "accuracy": _accuracy([each for each in sets if each.unrelated.all()], results),
            "clarity": _clarity(results),
            "affixes": _affixes(paths),
        }
        for name, figure in figures.items():
            if figure:
                figure.savefig(file := folder / f"{name}.png", dpi=100)
                yield file


def _histograms(sets: Sequence[PairSet], results: Mapping[str, Result]) -> Figure:
    figure = Figure(figsize=(2.9 * len(sets), 0.6 + 1.6 * len(results)), layout="constrained")
    grid = figure.subplots(len(results), len(sets), sharex=True, squeeze=False)
    for row, (name, result) in zip(grid, results.items(), strict=True):
        row[0].set_ylabel(name, size=9)
        for axes, each in zip(row, sets, strict=True):
            scores = result.scores[each.name]
            known = ~np.isnan(scores)
            if each.relatedness is not None:
                axes.hist(each.relatedness[known], _SCORE_BINS, color="C0", alpha=0.5)
            axes.hist(scores[known], _SCORE_BINS, color="C1", alpha=0.7)
            axes.axvline(LOW, color="black", linewidth=0.7)
            axes.set_yticks([])
    for axes, each in zip(grid[0], sets, strict=True):
        axes.set_title(each.name, size=9)
    figure.supxlabel("relatedness: true (blue), model (orange)", size=9)
    return figure


def _accuracy(sets: Sequence[PairSet], results: Mapping[str, Result]) -> Figure | None:
    """One panel for each measure of similarity, with its Q3 and Q4 together."""
    measures = dict.fromkeys(each.measure for each in sets)
    if not measures:
        return None
    figure = Figure(figsize=(1.5 + 3.8 * len(measures), 3.6), layout="constrained")
    panels = figure.subplots(1, len(measures), sharey=True, squeeze=False)[0]
    for axes, measure in zip(panels, measures, strict=True):
        chosen = [each for each in sets if each.measure == measure]
        similarity = np.concatenate([each.similarity for each in chosen])
        steps = (similarity / _SIMILARITY_STEP + 1e-9).astype(np.intp)
        for result in results.values():
            scores = np.concatenate([result.scores[each.name] for each in chosen])
            known = ~np.isnan(scores)
            sizes, right = np.bincount(steps[known]), np.bincount(steps[known], scores[known] < LOW)
            full = np.flatnonzero(sizes >= _FEWEST_PAIRS)
            axes.plot(full * _SIMILARITY_STEP, 100 * right[full] / sizes[full], "o-", markersize=3)
        axes.set(xlabel=measure, ylim=(-3, 103))
        axes.grid(alpha=0.3)
    panels[0].set_ylabel("known pairs called unrelated (%)")
    figure.legend(panels[0].lines, list(results), loc="outside right upper")
    return figure


def _clarity(results: Mapping[str, Result]) -> Figure | None:
    points = {name: result.clarity for name, result in results.items() if result.clarity}
    if not points:
        return None
    figure = Figure(figsize=_SIZE, layout="constrained")
    axes = figure.subplots()
    for name, (accuracy, rho) in points.items():
        axes.plot(100 * accuracy, rho, "o", clip_on=False)
        axes.annotate(name, (100 * accuracy, rho), xytext=(5, 4), textcoords="offset points")
    axes.set(xlabel="accuracy on over_ft23 Q3 (%)", ylabel="ρ with people's ratings", xlim=(0, 100))
    axes.set_ylim(min(0, *(rho for _, rho in points.values())), 1)
    axes.grid(alpha=0.3)
    return figure


def _affixes(paths: Mapping[str, Path]) -> Figure | None:
    spaces = {name: UnitSpace.load(path) for name, path in paths.items() if (path / FILE).is_file()}
    found = {
        name: affixes
        for name, space in spaces.items()
        if space.recipe.scheme == "morphemes"
        and len(affixes := _common_affixes(space)) >= _FEWEST_AFFIXES
    }
    if not found:
        return None
    figure = Figure(figsize=(10, 7 * len(found)), layout="constrained")
    panels = figure.subplots(len(found), squeeze=False)[:, 0]
    for axes, (name, affixes) in zip(panels, found.items(), strict=True):
        tsne = TSNE(perplexity=min(15, (len(affixes) - 1) / 3), init="random", random_state=0)
        places = tsne.fit_transform(unit_rows(spaces[name].unit_vectors(affixes)))
        axes.scatter(*places.T, s=0)
        for affix, place in zip(affixes, places, strict=True):
            size = 3 + 2 * np.log10(spaces[name].unit_uses[affix])
            axes.text(*place, affix, size=size, color=_AFFIX_COLOURS[affix[0]], ha="center")
        axes.set(title=f"{name}: t-SNE of prefixes (red) and suffixes (blue)", xticks=[], yticks=[])
    return figure


def _common_affixes(space: UnitSpace) -> list[str]:
    return [
        unit
        for unit, uses in space.unit_uses.items()
        if unit[0] in _AFFIX_COLOURS and uses >= _FEWEST_AFFIX_USES
    ]
