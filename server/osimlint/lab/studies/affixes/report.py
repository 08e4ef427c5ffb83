"""The study's tables and its plot."""

from collections.abc import Iterator, Mapping

import numpy as np
from matplotlib.figure import Figure

from osimlint.cli.console import printable
from osimlint.lab.studies.affixes.experiment import Clustering, Result
from osimlint.lab.studies.options import percent, titled
from osimlint.wording import counted

_LABELS_SHOWN = 12


def tables(space: str, result: Result) -> Iterator[str]:
    pairs, first = sum(result.suffixes.values()), result.clusterings[0]
    chance = percent(max(result.suffixes.values()) / pairs)
    rows = [["", "purity %", "AMI", "over 20% of so many clusters (and over 50%)"]]
    for each in result.clusterings:
        figures = [percent(each.purity), f"{each.adjusted_mutual_information:.2f}"]
        counts = (f"{name} {n} ({each.leads.get(name, 0)})" for name, n in each.dominates.items())
        rows.append([_name(each), *figures, ", ".join(counts)])
    unknown = f"{counted(result.unknown_pairs, 'pair')} with an unknown word"
    identical = f"{result.identical_pairs:,} whose words have one vector"
    yield printable(f"{space}: left out {unknown}, and {identical}")
    yield titled(f"{space}: {pairs:,} pairs, of which one cluster is {chance}% pure", rows)

    rows = [["cluster", "pairs", *result.suffixes]]
    for at, row in enumerate(first.counts, start=1):
        rows.append([str(at), str(sum(row)), *(f"{count / sum(row):.2f}" for count in row)])
    yield titled(f"{space}, {_name(first)}: each suffix's share", rows)
    if first.labels:
        yield from _label_tables(space, result.clusterings)


def _label_tables(space: str, clusterings: list[Clustering]) -> Iterator[str]:
    first = clusterings[0]
    for name, cross in first.labels.items():
        rows = [["cluster", *cross.labels]]
        rows += [[str(at), *map(str, row)] for at, row in enumerate(cross.counts, start=1)]
        title = f"{space}, {_name(first)}: the {name} of {cross.pairs:,} pairs"
        yield titled(title, [row[: 1 + _LABELS_SHOWN] for row in rows])
    rows = [["", *first.labels]]
    for each in clusterings:
        crosses = each.labels.values()
        rows.append(
            [_name(each), *(f"{c.cramers_v:.2f} ({c.p:g})" if c.p else "-" for c in crosses)]
        )
    yield titled(f"{space}: Cramér's V of clusters and labels (p within suffixes)", rows)


def _name(clustering: Clustering) -> str:
    return clustering.method + ", normalised" * clustering.normalised


def plot(results: Mapping[str, Result]) -> Figure:
    figure = Figure(figsize=(11, 0.4 + 5 * len(results)), layout="constrained")
    parts = figure.subfigures(len(results), squeeze=False)[:, 0]
    for part, (space, result) in zip(parts, results.items(), strict=True):
        part.suptitle(f"{space}: each suffix's share of each cluster")
        grid = part.subplots(2, len(result.clusterings) // 2, sharex=True)
        for axes, each in zip(grid.flat, result.clusterings, strict=True):
            sizes = np.sum(each.counts, axis=1)
            shares = np.array(each.counts) / sizes[:, None]
            image = axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto")
            axes.set_title(_name(each), size=10)
            axes.set_xticks(range(len(result.suffixes)), result.suffixes, rotation=90, size=8)
            axes.set_yticks(range(len(sizes)), map(str, sizes), size=7)
        part.supylabel("pairs in the cluster", size=9)
        part.colorbar(image, ax=grid, shrink=0.6)
    return figure
