"""The shipped root space, as `evaluate space` scores it."""

import json


def test_the_english_space_tells_related_pairs_from_unrelated_ones(osimlint, tmp_path):
    rated = "w1,w2,gold\ncar,automobile,1\nviolin,guitar,0.7\nplankton,referendum,0\n"
    (tmp_path / "rated.csv").write_text(rated)
    done = osimlint("evaluate", "space", "rated.csv", "--format", "json")
    assert json.loads(done.stdout)["shipped"]["sets"]["rated"]["accuracy"] == 1
