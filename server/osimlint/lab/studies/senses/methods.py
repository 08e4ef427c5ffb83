"""The features, windows and classifiers of Açıkgöz et al., in scikit-learn's terms."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, NearestCentroid
from sklearn.neural_network import MLPClassifier
from sklearn.tree import DecisionTreeClassifier

from osimlint.lab.studies.senses.tagged import FEATURES

# Features that are a space's vector of the word as written, and of its root.
SURFACE, ROOT = "surface", "root"
# What the dictionary says of each sense.
KENET = "kenet"
# Thousands of classifiers are fitted, most to a dozen words, so each must be quick.
_TREES = 10
_ITERATIONS = 25


class Method(NamedTuple):
    features: tuple[str, ...]
    window: int
    """The number of words on each side."""
    classifier: str


def _perceptron(hidden: int, size: int) -> Any:
    return MLPClassifier([hidden], alpha=1, solver="lbfgs", max_iter=_ITERATIONS, random_state=0)


# Each makes a classifier for so many examples.
CLASSIFIERS: dict[str, Callable[[int], Any]] = {
    "Rocchio": lambda size: NearestCentroid(),
    "random forest": lambda size: RandomForestClassifier(_TREES, random_state=0),
    "1-NN": lambda size: KNeighborsClassifier(1),
    "3-NN": lambda size: KNeighborsClassifier(min(3, size)),
    **{f"MLP {hidden}": partial(_perceptron, hidden) for hidden in (8, 10, 50)},
    # scikit-learn has no C4.5. This splits by information as C4.5 does, and prunes by cost.
    "tree": lambda size: DecisionTreeClassifier(
        criterion="entropy", ccp_alpha=2 / size, random_state=0
    ),
    "linear": lambda size: LogisticRegression(max_iter=_ITERATIONS),
    # Smoothed, or a sense with one example has no variance.
    "naive Bayes": lambda size: GaussianNB(var_smoothing=0.1),
}
_CONTINUOUS = {"lp": "linear", "mlp": "MLP 50", "nb": "naive Bayes", "knn": "3-NN"}

METHODS = {
    "method1": Method(("IC", "MP", "RF", "SF"), 3, "Rocchio"),
    "method2": Method(("IC", "MP", "NT", "RF", "SF", "ST"), 1, "random forest"),
    "method3": Method(("C", "IC", "LIP", "MP", "RF", "RP", "SF"), 1, "1-NN"),
    "method4": Method(("IC", "LIP", "MP", "RF", "SF"), 1, "MLP 8"),
    "method5": Method(("C", "IP", "LIP", "MP", "RP"), 5, "MLP 10"),
    "method6": Method(("IC", "MP", "RF"), 1, "tree"),
    **{f"surface-{name}": Method((SURFACE,), 1, each) for name, each in _CONTINUOUS.items()},
    **{f"root-{name}": Method((ROOT,), 1, each) for name, each in _CONTINUOUS.items()},
    **{f"root2-{name}": Method((ROOT,), 2, each) for name, each in _CONTINUOUS.items()},
    # Not in the paper, which only suggests joining the two kinds of feature.
    "discrete": Method(tuple(FEATURES), 1, "linear"),
    "combined": Method((*FEATURES, SURFACE, ROOT), 1, "linear"),
    # One model for all words, which also reads their context in any space that is given.
    "ranker": Method((KENET,), 2, "boosted trees"),
}
