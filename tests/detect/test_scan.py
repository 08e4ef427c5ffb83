"""From the scored passages of a document to its detections."""

import pytest

from osimlint import check

FILLER = "The harbour was quiet on day {}, and the boats lay still on the water."


@pytest.mark.parametrize("sentences", [0, 8, 24])
def test_a_quotation_of_any_length_is_never_rewritten_unasked(sentences):
    filler = " ".join(map(FILLER.format, range(sentences)))
    speech = f"{filler} It is one of the moist important questions. {filler}".strip()
    for text, fixable in [
        (f'He said, "{speech}"', False),
        (f'He said:"{speech}"', False),
        (f'"{speech}', False),
        (f'He said "no" and left. {speech} She said "yes" and stayed.', True),
    ]:
        assert [(each.word, each.fixable) for each in check(text)] == [("moist", fixable)]
