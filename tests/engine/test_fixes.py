"""The check before a rewrite, and findings of several words. Detections are placed by hand."""

import json
import random
import re
import subprocess
from io import BytesIO, TextIOWrapper
from pathlib import Path

import pytest

from osimlint import OsimlintError
from osimlint.cli.interactive import Review
from osimlint.cli.reports.diff import DiffReport
from osimlint.cli.reports.github import GitHubReport
from osimlint.cli.reports.json import JsonReport
from osimlint.cli.reports.report import CheckedFile
from osimlint.cli.reports.sarif import SarifReport
from osimlint.cli.reports.text import FullReport
from osimlint.detect.detection import Detection
from osimlint.engine import fixes
from osimlint.engine.document import Document
from osimlint.engine.fixes import confident_fixes, safe_fixes, splices_of, with_fixes_checked
from osimlint.project.baseline import Baseline
from osimlint.project.config import Config, ConfigFinder
from osimlint.project.discovery import Target
from osimlint.project.sources import load_source
from osimlint.prose.block import normalise
from osimlint.prose.formats import FORMATS, format_for_path, ignore_edit
from osimlint.prose.source import spliced

ERRORS = {"with out": "without", "the the": "the", "alot": "a lot", "expert": "export"}
WRAPPED = "> We left with\r\n> out them.\r\n"


def opened(name, text, **settings):
    config = Config().with_settings(settings, "test", Path())
    return Document(text, format_for_path(name), config, Path(name))


def findings(document, errors=ERRORS):
    return document.findings(
        Detection(number, *found.span(), (new,), "confused-word", 1.0, fixable=True)
        for number, block in enumerate(document.prose.blocks)
        for old, new in errors.items()
        for found in re.finditer(rf"\b{old}\b", block.text)
    )


def fixed(name, text, errors=ERRORS):
    document = opened(name, text)
    safe = safe_fixes(document, confident_fixes(findings(document, errors)))
    return spliced(text, splices_of(safe))


def words(document):
    return " ".join(block.text for block in document.prose.blocks)


def checked_file(folder, text, errors=ERRORS):
    (path := folder / "a.md").write_bytes(text.encode())
    document = opened(path, text)
    target = Target(path, document.format, document.config)
    return CheckedFile(target, load_source(path), document, findings(document, errors))


MARKUP = {
    "a.md": "* ** ` $ [ ] ](u) <b> </b> &amp; \\ | \n# \n> \n- \n```\n <!-- --> [^1]",
    "a.mdx": "* ` { } {/* */} <A> </A> \n# \n> $",
    "a.rst": "* ` `` `_ :ref:` | :: \n.. \n====\n \n- \\",
    "a.tex": "\\emph{ \\own{ \\footnote{ { } } $ % ~ \\ \\- & \\verb| |",
    "a.html": "<p> <b> </b> <code> </code> &nbsp; &#97; <br> <!-- --> < {{ }}",
    "a.adoc": "* _ ` + { } footnote:[ ] \n| \n|===\n \n== \n// \n----\n",
    "a.Rnw": "\\emph{ } $ % \\Sexpr{ \n<<>>=\n \n@\n",
    "a.org": "* / = ~ [[ ][ ]] $ \n* \n- \n| \n# \n#+begin_src\n \n#+end_src\n",
    "a.typ": "* _ ` $ #f[ ] // \n= \n- @ <a>",
    "COMMIT_EDITMSG": "` : \n# \n- \n\t",
    "a.txt": "` - \u00ad \t \n> \n- \u00a0",
    "a.py": '\n# \n# \n# """ ` : = ( )',
}


def test_every_format_that_can_be_rewritten_is_tried():
    assert set(map(format_for_path, MARKUP)) == {
        each for each in FORMATS if each.rewritable and each.name != "notebook"
    }


@pytest.mark.parametrize("name", MARKUP)
def test_no_accepted_fix_changes_anything_but_its_span(name):
    rng = random.Random(name)
    errors = ERRORS | {"Big": "Bug", "ran": "a", "out": "our"}
    scraps = ["We", "with", "the", "café", "then.", *errors, "\n", "\n\n"]
    accepted = 0
    for _ in range(150):
        parts = rng.choices(scraps, k=25) + rng.choices(MARKUP[name].split(" "), k=5)
        text = "".join(part + rng.choice(["", " ", " ", " "]) for part in rng.sample(parts, 30))
        document = opened(name, text.replace("\n", rng.choice(["\n", "\r\n"])))
        try:
            safe = safe_fixes(document, confident_fixes(findings(document, errors)))
        except OsimlintError:
            continue
        accepted += len(safe)
        # Each character of the prose is traced to the source on its own.
        expected = []
        for block in document.prose.blocks:
            letters = list(block.text)
            for at in range(len(letters)):
                span = block.source_span(at, at + 1)
                for finding, new in safe:
                    if span == (finding.start, finding.start + 1) and block.text[at] != " ":
                        letters[at : at + len(finding.word)] = [new] + [""] * len(finding.word[1:])
            expected.append("".join(letters))
        for finding, _ in safe:
            assert normalise(document.text[finding.start : finding.end]) == finding.word
            assert finding.line == finding.end_line
        new = opened(name, spliced(document.text, splices_of(safe)))
        assert words(new) == " ".join(expected), document.text
    assert accepted > 200


@pytest.mark.parametrize(
    ("name", "text", "errors"),
    [
        ("a.mdx", "expert default settings are best.", ERRORS),
        ("COMMIT_EDITMSG", "Tidy up\n\nBig: changes are coming.", {"Big": "Bug"}),
        ("a.txt", "Thanks to all.\n\nan) item", {"an": "a"}),
        ("a.html", "<p>We like it a&#108;ot.", ERRORS),
        ("a.md", "We left with *out* them.", ERRORS),
        ("a.txt", "We left with\tout them.", ERRORS),
        ("a.md", WRAPPED, ERRORS),
        ("a.py", "# We left the house with\n# out them.\n", ERRORS),
    ],
)
def test_a_fix_that_would_change_more_is_reported_and_not_made(name, text, errors):
    document = opened(name, text)
    [finding] = with_fixes_checked(document, findings(document, errors))
    assert (finding.replaceable, finding.fixable, fixed(name, text, errors)) == (False, False, text)


def test_phrases_are_fixed_and_of_two_that_overlap_the_first():
    text = "We left with out the the dog alot."
    assert fixed("a.md", text, ERRORS | {"out": "our"}) == "We left without the dog a lot."


def test_a_word_after_many_footnotes_is_fixed():
    text = "We" + " ran\\footnote{It was far.}" * 5 + " alot."
    assert fixed("a.tex", text) == text.replace("alot", "a lot")


def test_many_fixes_take_few_readings_and_the_harmful_spare_the_others(monkeypatch):
    readings = []
    read_prose = fixes.read_prose
    monkeypatch.setattr(fixes, "read_prose", lambda *args: readings.append(1) or read_prose(*args))
    text = "".join(f"We ran alot on day {day}.\n\nexpert const day{day}\n\n" for day in range(200))
    assert fixed("a.mdx", text) == text.replace("alot", "a lot")
    assert len(readings) == 2


def test_a_finding_that_an_edit_has_made_code_is_not_fixed():
    old = confident_fixes(findings(opened("a.md", "We ran  alot  then.")))
    assert safe_fixes(opened("a.md", "We sat  alot  then."), old) == old
    assert safe_fixes(opened("a.md", "```\nWe  alot  then."), old) == []


def test_a_wrapped_phrase_is_placed_in_every_report(tmp_path, capsys):
    file = checked_file(tmp_path, WRAPPED)

    def output(report):
        report.add(file)
        report.finish([])
        return capsys.readouterr().out

    [row] = json.loads(output(JsonReport()))
    place = [row[key] for key in ("word", "line", "column", "end_line", "end_column")]
    assert place == ["with out", 1, 11, 2, 6]
    [result] = json.loads(output(SarifReport()))["runs"][0]["results"]
    region = result["locations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": 1, "startColumn": 11, "endLine": 2, "endColumn": 6}
    assert result["fixes"] == []
    assert ",line=1,endLine=2,title=" in output(GitHubReport())
    assert output(FullReport()).splitlines()[1:5] == [
        "    1 | > We left with",
        "      |           ^^^^",
        "    2 | > out them.",
        "      | ^^^^^ confused-word",
    ]


def test_git_applies_a_diff_of_many_hunks(tmp_path, capfdbinary, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = "\n".join(random.Random(0).choices(["It is so.", "", "We ran alot."], [5, 3, 1], k=300))
    DiffReport().add(checked_file(Path(), text + " alot"))
    subprocess.run(["git", "apply"], input=capfdbinary.readouterr().out, check=True)
    assert Path("a.md").read_text() == text.replace("alot", "a lot") + " a lot"


def test_interactive_fixes_and_allows_phrases(tmp_path, monkeypatch):
    (tmp_path / "osimlint.toml").touch()
    file = checked_file(tmp_path, "We left with out the the dog.", ERRORS | {"out": "our"})
    monkeypatch.setattr("sys.stdin", TextIOWrapper(BytesIO(b"y\nw\n")))
    assert Review(ConfigFinder(), pytest.fail).settle([file])
    assert file.path.read_text() == "We left without the the dog."
    assert (tmp_path / "osimlint.toml").read_text() == 'allow-words = ["the the"]\n'


@pytest.mark.parametrize(
    ("settings", "left"),
    [
        ({"allow-words": ["With  Out"]}, 0),
        ({"allow-pairs": [["with out", "without"]]}, 0),
        ({"allow-words": ["with"]}, 1),
    ],
)
def test_a_phrase_is_allowed_as_a_whole(settings, left):
    assert len(findings(opened("a.md", WRAPPED, **settings))) == left


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("We left with\nout them. <!-- osimlint: ignore -->", 0),
        ("<!-- osimlint: ignore-next-line with out -->\n\nWe left with\nout them.", 0),
        ("We left with out them. <!-- osimlint: ignore them -->", 1),
    ],
)
def test_a_comment_on_any_word_of_a_phrase_covers_it(text, left):
    assert len(findings(opened("a.md", text))) == left


@pytest.mark.parametrize("name", ["a.md", "a.rst", "a.tex", "a.html", "a.adoc", "COMMIT_EDITMSG"])
def test_the_comment_that_an_editor_adds_ignores_a_wrapped_phrase(name):
    document = opened(name, "We left the house with\nout them.\n")
    [finding] = findings(document)
    at, comment = ignore_edit(document.text, document.format, finding.start, finding.word)
    assert findings(opened(name, document.text[:at] + comment + document.text[at:])) == []


def test_a_baseline_entry_for_a_phrase_outlives_rewrapping(tmp_path):
    baseline, path = Baseline(tmp_path / "baseline", {}), tmp_path / "a.md"
    baseline.record(path, findings(opened("a.md", WRAPPED)))
    moved = findings(opened("a.md", "We left with out them. They came with out us."))
    assert [each.context for each in baseline.new_findings(path, moved)] == [
        "They came [with out] us"
    ]
