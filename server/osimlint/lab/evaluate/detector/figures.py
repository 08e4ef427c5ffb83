"""Scores a model on a labelled set, and draws errors fixed against false alarms."""

from collections.abc import Mapping
from functools import cache
from itertools import repeat
from pathlib import Path

import numpy as np
from tqdm import tqdm

from osimlint.codes import SENSITIVITIES
from osimlint.cores import one_blas_thread
from osimlint.detect.detection import Detection
from osimlint.detect.detector import Detector
from osimlint.detect.scan import Scan
from osimlint.engine.passage_cache import PassageCache
from osimlint.engine.scheduler import Scheduler
from osimlint.lab.evaluate.detector.scoring import Figures, Flag, all_items, score
from osimlint.lab.labelled import Item, LabelledSet
from osimlint.languages.morphology import morphology_of
from osimlint.model.packs import find_model

_CURVE_POINTS = 24


def score_model(
    folder: Path, labelled: LabelledSet, threads: int | None
) -> tuple[dict[str, Figures], list[Figures]]:
    """Return the figures at each sensitivity, and along a sweep from strict to lax."""
    detector, scheduler = Detector(folder), Scheduler(threads, PassageCache(None))
    scans = {item: Scan(detector, item.blocks) for item in all_items(labelled)}
    jobs = ((scan, zip(repeat(scan), scan.unread_passages())) for scan in scans.values())
    with one_blas_thread():
        list(tqdm(scheduler.run(jobs), "reading", len(scans), disable=None))
    thresholds = detector.scorers.thresholds
    fold = morphology_of(find_model(folder).language).fold

    @cache
    def detections(item: Item) -> list[tuple[Detection, float]]:
        return scans[item].detections_over(thresholds["high"] - 1)

    def figures(threshold: float) -> Figures:
        return score(
            labelled,
            lambda item: [
                Flag(detection.block, detection.start, detection.end, detection.suggestions[0])
                for detection, log_odds in detections(item)
                if log_odds > threshold
            ],
            fold,
        )

    sweep = np.linspace(thresholds["low"] + 1, thresholds["high"] - 1, _CURVE_POINTS)
    return {name: figures(thresholds[name]) for name in SENSITIVITIES}, list(map(figures, sweep))


def plot(file: Path, curve: list[Figures], points: Mapping[str, Figures]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    rates = [each.false_alarms["all"] for each in curve]
    for kind in curve[0].fixed:
        fixed = [100 * each.fixed[kind] for each in curve]
        axes.plot(rates, fixed, "k-" if kind == "all" else "--", label=f"{kind} errors")
    for number, (name, each) in enumerate(points.items()):
        at = each.false_alarms["all"], 100 * each.fixed["all"]
        axes.plot(*at, "o", color="black" if name in SENSITIVITIES else "tab:red", clip_on=False)
        offset = (4, -13) if name in SENSITIVITIES else (5, 5 + 10 * (number % 2))
        axes.annotate(name, at, xytext=offset, textcoords="offset points")
    axes.set(xlabel="false alarms per 10,000 words", ylabel="errors fixed (%)", ylim=(0, 100))
    axes.set_xlim(left=0)
    axes.grid(alpha=0.3)
    axes.legend(loc="center right")
    figure.savefig(file, dpi=110)
