import json

ERRORS = [
    ("This version is much faster then the old one.", "then", "than", "function"),
    ("She sat down at the kitchen fable to eat her dinner.", "fable", "table", "content"),
    ("We painted the door red last week.", "red", "green", "content"),  # Beyond any detector.
]


def test_evaluate_counts_errors_fixed_false_alarms_and_traps(osimlint, tmp_path):
    rows = [
        {"text": text, "start": text.index(wrong), "right": right, "kind": kind, "source": "notes"}
        for text, wrong, right, kind in ERRORS
    ]
    (tmp_path / "errors.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "traps.txt").write_text("The dog is asleep.\nHe is taller then his brother.\n")
    (tmp_path / "clean").mkdir()
    twenty_words = "The train left the station at noon and went north.\n\n"
    twenty_words += "It was a good deal slower then the bus was."
    (tmp_path / "clean/travel.txt").write_text(twenty_words)

    done = osimlint("evaluate", "detector", ".", "--format", "json", "--plot", "curve.png")
    assert json.loads(done.stdout)["default"] == {
        "fixed": {"all": 2 / 3, "function": 1, "content": 0.5},
        "fixed_by_source": {"notes": 2 / 3},
        "false_alarms": {"all": 500, "lone paragraphs": 500, "travel": 500},
        "traps_flagged": 0.5,
    }
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_evaluate_names_the_files_that_it_looks_for(osimlint):
    refused = osimlint("evaluate", "detector", ".")
    assert refused.returncode == 2
    assert "*errors*.jsonl" in refused.stderr


def test_evaluate_detector_tells_turkish_letters_apart(osimlint, tmp_path):
    text = "Seçim şampanyası dün başladı."
    rights = {"right": "KAMPANYASI", "dotted": "kampanyasi"}
    rows = [{"text": text, "start": 6, "right": word, "kind": key} for key, word in rights.items()]
    (tmp_path / "errors.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = osimlint("evaluate", "detector", ".", "--language=tr", "--format=json")
    assert json.loads(done.stdout)["high"]["fixed"] == {"all": 0.5, "right": 1, "dotted": 0}
