"""The study's tables and its plot."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from sklearn.manifold import TSNE

from osimlint.lab.studies.inflection.experiment import Embedded, Language
from osimlint.lab.studies.options import percent, titled
from osimlint.wording import counted

_MOST_POINTS = 500  # Of each language.
_MARKERS = "o^sDvP"


def table(name: str, language: Language) -> str:
    fields = language.fields.values()
    models = language.fields["root"].recall
    rows = [
        ["%", *language.fields],
        *([f"recall, {m}", *(percent(each.recall.get(m)) for each in fields)] for m in models),
        ["recall, at best", *(percent(each.ceiling) for each in fields)],
        *([f"any reading, {m}", *(percent(f.possible.get(m)) for f in fields)] for m in models),
        ["ambiguous forms", *(percent(each.ambiguous) for each in fields)],
    ]
    sizes = {"lemma": language.lemmas, "form": language.forms, "reading": language.readings}
    return titled(f"{name}: {', '.join(counted(n, of) for of, n in sizes.items())}", rows)


def plot(embedded: Embedded) -> Figure:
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
