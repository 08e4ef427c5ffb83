"""What is loaded when, and that it makes no difference to the result."""

import onnxruntime
import pytest

from osimlint import Linter
from osimlint.detect.detector import Detector
from osimlint.model.packs import pack_folder
from osimlint.prose.passages import Passage

ERRORS = {
    "en": "On day {} it was much colder then it had been.",
    "tr": "Dün {} saat boyunca ofis de çalıştım.",
}


@pytest.fixture
def opened(monkeypatch):
    """The name of each graph that ONNX Runtime opens."""
    names, session = [], onnxruntime.InferenceSession

    def spy(file, *arguments):
        names.append(file.stem)
        return session(file, *arguments)

    monkeypatch.setattr(onnxruntime, "InferenceSession", spy)
    return names


def test_the_language_model_waits_for_a_candidate(opened):
    linter = Linter()
    assert linter.check("The weather was mild.") == []
    assert opened == ["tagger-lower", "tagger-upper"]
    assert linter.check(ERRORS["en"].format(1))
    assert opened[2:] == ["language-model"]


@pytest.mark.parametrize("language", ERRORS)
def test_scores_stay_the_same_once_the_weights_are_packed(opened, language):
    def evidence(detector, day):
        text = ERRORS[language].format(day)
        [scored] = detector.score([Passage(text, 0, len(text))])
        assert len(scored.evidence)
        return scored.evidence.tobytes()

    fresh = Detector(pack_folder(language))
    first = evidence(fresh, 1)
    graphs, warm = list(opened), Detector(pack_folder(language))
    for day in range(2, 18):
        evidence(warm, day)
    assert sorted(opened) == sorted(graphs * 3)
    assert evidence(warm, 1) == first
