"""The studies that find their words with the shipped analyser."""

ADJECTIVES = """calm bold cold dark deep fair firm fond harsh kind loud meek mild neat
plain quick quiet rude sad slow smooth soft sweet weak wild"""


def test_english_pairs_and_roles(osimlint, tmp_path):
    words = [base + ending for base in ADJECTIVES.split() for ending in ("", "ly", "ness")]
    (tmp_path / "words.txt").write_text(" ".join(words))
    frames = '<frames><predicate lemma="calm"><role f="PAG"/></predicate></frames>'
    (tmp_path / "frames.xml").write_text(frames)
    source = ["--corpus", "words.txt", "--language", "en", "--propbank", "frames.xml"]
    done = osimlint("study", "affixes", *source, "--space", "shipped")
    assert "the roles of 2 pairs\ncluster  pag\n" in done.stdout, done.stderr


def test_english_triplets_come_from_the_analyser(osimlint, tmp_path):
    text = "Hope hopes hopeful hopefully hopeless; kind kindness kindly."
    (tmp_path / "words.txt").write_text(text)
    osimlint("study", "derivation", "--corpus", "words.txt", "--language", "en", "--out", "found")
    found = (tmp_path / "found/triplets.csv").read_text(encoding="utf-8")
    assert found.split()[1:] == ["hopeful,hopefully,hopeless"]
