"""The study's tables and its plot."""

from collections.abc import Mapping

from matplotlib.figure import Figure

from osimlint.cli.table import table
from osimlint.lab.studies.derivation.experiment import Result
from osimlint.lab.studies.options import p_value

_PANELS_A_ROW = 3


def tests(results: Mapping[str, Result]) -> str:
    rows = [["", "triplets", "dimensions", "weak p", "Cliff's delta", "strong p", "Cliff's delta"]]
    for space, result in results.items():
        for name, test in {space: result.given, "  after PCA": result.reduced}.items():
            rows.append([name, f"{len(result.triplets):,}", str(test.dimensions)])
            for each in (test.weak, test.strong):
                rows[-1] += [p_value(each.p), f"{each.cliffs_delta:.2f} ({each.size})"]
    return table(rows)


def plot(results: Mapping[str, Result]) -> Figure:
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
