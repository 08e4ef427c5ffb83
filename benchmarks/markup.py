"""Checks that markup neither hides findings, nor moves them, nor adds any of its own.

    python benchmarks/markup.py LABELLED_FOLDER

Each paragraph with an error becomes a file in each format: wrapped at 72 columns, with emphasis
and links on random words, inside a random container, and followed by its own sentence as code,
math and a URL. The findings are compared with those of the bare paragraph.
"""

import argparse
import html
import json
import random
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from osimlint import Linter
from osimlint.cli.table import table
from osimlint.lab.labelled import read_labelled

WIDTH = 72
DRESSED_SHARE = 0.15
# Stands before each token of the paragraph until the file is written, to show where it went.
MARK = "\ue000"


def backslashed(characters: str) -> Callable[[str], str]:
    return lambda token: re.sub(f"[{re.escape(characters)}]", r"\\\g<0>", token)


def latex_escaped(token: str) -> str:
    named = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    return re.sub(r"[\\~^#$%&_{}]", lambda sign: named.get(sign[0], f"\\{sign[0]}"), token)


def xml_escaped(token: str) -> str:
    return html.escape(token, quote=False)


@dataclass(frozen=True)
class Markup:
    inline: list[str]
    containers: list[tuple[str, str, str]]
    """What stands before the first line, before the others, and after the last."""
    decoys: str
    """Code, math and a URL, to be filled with a sentence's WORDS or their PATH."""
    escape: Callable[[str], str] = str


LINK = "https://example.org"
MARKDOWN = Markup(
    ["*%s*", "**%s**", f"[%s]({LINK})"],
    [("", "", ""), ("> ", "> ", ""), ("- ", "  ", ""), ("> [!NOTE]\n> ", "> ", "")],
    "```\nWORDS\n```\n\n$$\nWORDS\n$$\n\n- `WORDS`\n- $\\text{WORDS}$\n"
    f"- [1]({LINK}/PATH)\n- {LINK}/PATH",
    backslashed("\\*_[]<>$#{}|~"),
)
MARKUPS = {
    "a.txt": Markup([], [("", "", ""), ("> ", "> ", ""), ("- ", "  ", "")], f"{LINK}/PATH"),
    "a.md": MARKDOWN,
    "a.mdx": Markup(
        ["*%s*", "<Term id={1}>%s</Term>"],
        [("", "", ""), ("<Note>\n  ", "  ", "\n</Note>")],
        f'export const a = "WORDS"\n\n{MARKDOWN.decoys}',
        MARKDOWN.escape,
    ),
    "a.rst": Markup(
        ["*%s*", "**%s**", f"`%s <{LINK}>`_", ":ref:`%s <label>`"],
        [("", "", ""), ("- ", "  ", ""), (".. note::\n\n   ", "   ", "")],
        f".. code::\n\n   WORDS\n\n.. math::\n\n   WORDS\n\n``WORDS``\n\n{LINK}/PATH",
        backslashed("\\*_|"),
    ),
    "a.tex": Markup(
        [r"\emph{%s}", r"\textbf{%s}", rf"\href{{{LINK}}}{{%s}}"],
        [("", "", ""), ("\\begin{itemize}\n\\item ", "  ", "\n\\end{itemize}")],
        f"\\begin{{verbatim}}\nWORDS\n\\end{{verbatim}}\n"
        f"\\[ WORDS \\] $WORDS$ \\url{{{LINK}/PATH}}",
        latex_escaped,
    ),
    "a.typ": Markup(
        ["_%s_", "*%s*", f'#link("{LINK}")[%s]', "#text(red)[%s]"],
        [("", "", ""), ("- ", "  ", ""), ("#block(inset: 1em)[\n  ", "  ", "\n]")],
        f'```\nWORDS\n```\n\n$ WORDS $\n\n#let a = "WORDS"\n\n`WORDS`\n\n{LINK}/PATH',
        backslashed("\\*_[]<>$#@~/`="),
    ),
    "a.org": Markup(
        ["/%s/", "*%s*", f"[[{LINK}][%s]]"],
        [("", "", ""), ("- ", "  ", ""), ("#+begin_note\n", "", "\n#+end_note")],
        f"#+begin_src c\nWORDS\n#+end_src\n\n: WORDS\n\n=WORDS=\n\n\\[ WORDS \\]\n\n{LINK}/PATH",
    ),
    "a.html": Markup(
        ["<em>%s</em>", f'<a href="{LINK}">%s</a>'],
        [("<p>", "  ", "</p>"), ("<ul><li>", "", "</li></ul>")],
        f'<pre>WORDS</pre><code>WORDS</code><math>WORDS</math><a href="{LINK}/PATH">1</a>',
        xml_escaped,
    ),
    "a.adoc": Markup(
        ["_%s_", "*%s*", f"{LINK}[%s]"],
        [("", "", ""), ("* ", "", ""), ("[NOTE]\n====\n", "", "\n====")],
        f"----\nWORDS\n----\n\n`WORDS`\n\nstem:[WORDS]\n\n{LINK}/PATH",
    ),
    "COMMIT_EDITMSG": Markup(
        [], [("Update\n\n", "", ""), ("Update\n\n- ", "  ", "")], f"    WORDS\n\nLink: {LINK}/PATH"
    ),
    "a.py": Markup(
        [],
        [("# ", "# ", ""), ('def f():\n    """', "    ", '\n    """')],
        f'a = "WORDS"\n# {LINK}/PATH',
    ),
    "a.docx": Markup(
        ["</w:t></w:r><w:r><w:rPr><w:i/></w:rPr><w:t>%s</w:t></w:r><w:r><w:t>"],
        [("<w:document><w:body><w:p><w:r><w:t>", "", "</w:t></w:r></w:p>")],
        "<w:p><m:oMath><m:r><m:t>WORDS</m:t></m:r></m:oMath></w:p></w:body></w:document>",
        xml_escaped,
    ),
    "a.odt": Markup(
        ["<text:span>%s</text:span>", f'<text:a xlink:href="{LINK}">%s</text:a>'],
        [("<office:body><office:text><text:p>", "", "</text:p>")],
        f"<text:p>{LINK}/PATH</text:p></office:text></office:body>",
        xml_escaped,
    ),
}
MARKUPS["a.Rnw"] = replace(
    MARKUPS["a.tex"], decoys=f"<<a>>=\nWORDS\n@\n\\Sexpr{{WORDS}}\n{MARKUPS['a.tex'].decoys}"
)
MARKUPS["a.ipynb"] = MARKDOWN
ARCHIVE_MEMBERS = {"a.docx": "word/document.xml", "a.odt": "content.xml"}


def dress(paragraph: str, error: int, name: str, rng: random.Random) -> str:
    markup = MARKUPS[name]
    opening, indent, closing = rng.choice(markup.containers)
    lines = [""]
    for token in paragraph.split(" "):
        dressed = MARK + markup.escape(token)
        if markup.inline and token.isalpha() and rng.random() < DRESSED_SHARE:
            dressed = rng.choice(markup.inline) % dressed
        line = f"{lines[-1]} {dressed}".lstrip()
        # A word processor wraps on the screen alone, and no writer opens a line with a bullet.
        can_wrap = lines[-1] and name not in ARCHIVE_MEMBERS and token[0].isalpha()
        if can_wrap and len(indent + line.replace(MARK, "")) > WIDTH:
            lines.append(dressed)
        else:
            lines[-1] = line
    words = re.findall(r"[A-Za-z]+", paragraph[max(0, error - 40) : error + 40]) or ["a"]
    decoys = markup.decoys.replace("WORDS", " ".join(words)).replace("PATH", "/".join(words))
    return opening + f"\n{indent}".join(lines) + f"{closing}\n\n{decoys}\n"


def check_dressed(
    linter: Linter, paragraph: str, dressed: str, path: Path
) -> dict[tuple[int, str], bool]:
    """For each finding's token and word, whether the word stands at the position reported."""
    source = dressed.replace(MARK, "")
    if member := ARCHIVE_MEMBERS.get(path.name):
        with ZipFile(path, "w") as archive:
            archive.writestr(member, source)
        dressed = MARK + paragraph.replace(" ", f" {MARK}") + "\n"
    elif path.suffix == ".ipynb":
        # The code cell comes second, so a finding in it would be out of place.
        cells = [
            {"cell_type": kind, "source": source.splitlines(True)} for kind in ("markdown", "code")
        ]
        path.write_text(json.dumps({"cells": cells}, indent=1), encoding="utf-8")
    else:
        path.write_text(source, encoding="utf-8")
    lines = dressed.split("\n")
    found = {}
    for finding in linter.check_file(path):
        # Markup or a line end may stand inside a finding of several words, so its edges count.
        first, last = finding.word.split()[0], finding.word.split()[-1]
        if cell := finding.cell:
            in_json = path.read_text("utf-8")[: finding.end]
            is_placed = cell.number == 1 and in_json.endswith(json.dumps(last)[1:-1])
            finding = replace(finding, line=cell.line, column=cell.column)
        else:
            end_line = lines[finding.end_line - 1].replace(MARK, "")
            is_placed = end_line[: finding.end_column - 1].endswith(last)
        line = lines[finding.line - 1]
        covered = [at for at, letter in enumerate(line) if letter != MARK][finding.column - 1 :]
        is_placed &= "".join(line[at] for at in covered).startswith(first)
        before = "\n".join([*lines[: finding.line - 1], line[: covered[0] if covered else 0]])
        is_decoy = finding.line > dressed.count("\n", 0, dressed.rindex(MARK)) + 1
        token = -1 if is_decoy else before.count(MARK) - 1
        found[token, finding.word] = is_placed
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("--every", type=int, default=1, help="take only every nth paragraph")
    parser.add_argument("--only", nargs="+", choices=MARKUPS, default=MARKUPS, metavar="NAME")
    parser.add_argument("--verbose", action="store_true", help="print each file that differs")
    args = parser.parse_args()
    linter, rng = Linter(), random.Random(0)
    columns = ("plain", "kept", "added", "misplaced", "in code, URLs or math")
    counts = {name: dict.fromkeys(columns, 0) for name in args.only}
    with TemporaryDirectory() as folder:
        for item in read_labelled(args.labelled).errors[:: args.every]:
            [paragraph] = item.blocks
            plain = {
                (paragraph.count(" ", 0, finding.start), finding.word)
                for finding in linter.check(paragraph)
            }
            for name, count in counts.items():
                dressed = dress(paragraph, item.errors[0].start, name, rng)
                found = check_dressed(linter, paragraph, dressed, Path(folder, name))
                placed = {key for key, is_placed in found.items() if is_placed}
                count["plain"] += len(plain)
                count["kept"] += len(plain & placed)
                count["added"] += len(placed - plain)
                count["misplaced"] += len(found) - len(placed)
                count["in code, URLs or math"] += sum(token < 0 for token, _ in found)
                if args.verbose and (placed != plain or len(found) > len(placed)):
                    print(f"{name}: {plain} became {set(found)}\n{dressed.replace(MARK, '')}")
    rows = [
        [name, *map(str, count.values()), f"{count['kept'] / max(1, count['plain']):.1%}"]
        for name, count in counts.items()
    ]
    print(table([["file", *columns, "share kept"], *rows]))


if __name__ == "__main__":
    main()
