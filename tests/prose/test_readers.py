"""What each reader takes for prose. In the expected text, " ¶ " stands between blocks."""

from pathlib import Path

import pytest

from osimlint.errors import OsimlintError
from osimlint.prose.formats import (
    FORMATS,
    format_for_language_id,
    format_for_path,
    format_named,
    read_prose,
)

LONG = "The ferry left the harbour before dawn, and nobody on the quay waved"

CASES = {
    "a.txt": [
        ("One line\nwrapped here.\n\nTwo.", "One line wrapped here. ¶ Two."),
        (f"{LONG}.\nIt rained.", f"{LONG}. It rained."),
        (f"{LONG} to\nAnna.", f"{LONG} to Anna."),
        (
            f"{LONG} {LONG}.\n“Go,” she said.\nHe went.",
            f'{LONG} {LONG}. ¶ "Go," she said. ¶ He went.',
        ),
        (f"Chapter One\n{LONG}\nat all.", f"Chapter One ¶ {LONG} at all."),
        ("Title\n=====\nSome text.", "Title ¶ Some text."),
        ("Buy:\n- red apples and\n  pears\n- some milk", "Buy: ¶ red apples and pears ¶ some milk"),
        (f"{LONG}\n- not even Anna.", f"{LONG} - not even Anna."),
        ("a very well-\nknown fact", "a very well-known fact"),
        ("> quoted and\n> wrapped\n>\n> Next.", "quoted and wrapped ¶ Next."),
        ("numpy\nscipy", "numpy ¶ scipy"),
        ("Run `ls` now.\n\n`ls`\n\n1234", "Run `ls` now."),
    ],
    "a.md": [
        ("# A *title* {#id}\n\nOne **two**\n[three](u) four.", "A title ¶ One two three four."),
        ("---\nslug: not this\n\nb: c\n---\nText.", "Text."),
        ("+++\nslug = 'not this'\n+++\nText.", "Text."),
        ("---\n\nFirst.\n\n---\n\nSecond.", "First. ¶ Second."),
        ("a `b` $c$ <http://d> <kbd>e</kbd> f", "a `b` `c` `http://d` `e` f"),
        ("Fish &amp; chips \\* don&rsquo;t", "Fish & chips * don't"),
        ("```\nno\n\nnor this\n\n- this\n```\n\n    no\n\nYes.", "Yes."),
        ("<!--\n\nno\n\n-->\n\nYes.", "Yes."),
        ("> [!NOTE]\n> Mind the\n> gap.", "Mind the gap."),
        ("| a | b |\n|---|---|\n| c `d` | e |", "a ¶ b ¶ c `d` ¶ e"),
        ("- [x] one\n  - two\n- three", "one ¶ two ¶ three"),
        ("A word[^1] and [link][ref].\n\n[^1]: Note.\n\n[ref]: u", "A word and link. ¶ Note."),
        ("See ![a red fox](u) here.", "a red fox ¶ See here."),
        ("<div>\nIn <b>HTML</b>\n<pre>no</pre>\n</div>", "In HTML"),
        ("Sum:\n\n$$\na\n+ b c\n$$\n\nDone.", "Sum: ¶ Done."),
        ("It costs $5 and $10.", "It costs $5 and $10."),
        ("::: {.callout-note}\nAs [@knuth] says.\n:::", "As `[@knuth]` says."),
        ("Use {{< var a >}} or [this]({{ site.url }}/a).", "Use `{{< var a >}}` or this."),
        ("Keep `{{ a }}` and `[^1]`.", "Keep `{{ a }}` and `[^1]`."),
        ("{% highlight c %}\nint a\n{% endhighlight %}\n\nYes.", "Yes."),
        ('!!! note "Title"\n\n    Prose here.\n\n        code', "Title ¶ Prose here."),
        ("```{note}\nSee {ref}`a`.\n```\n\n```{python}\nno\n```", "See `a`."),
        ("A \\` tick and `code`.", "A ' tick and `code`."),
        ("Ünï *“çödé”* 😀 `é`", 'Ünï "çödé" 😀 `é`'),
    ],
    "a.mdx": [
        ("import A from 'a'\nexport const b = {\n\n c: 1 }\n\nText.", "Text."),
        ("We often\nimport goods.", "We often import goods."),
        (
            '<Tabs a={{b: "c > d"}}\n  e="f">\n    <Tab>\n      Deep *text*.\n    </Tab>\n</Tabs>',
            "Deep text.",
        ),
        ("A <B>bold</B> {count} <Icon /> {/* no */}end", "A bold `{count}` `<Icon />` end"),
        ("```js\nlet a = {\n```\n\nYes `{` and `}`.", "Yes `{` and `}`."),
    ],
    "a.rst": [
        ("=====\nTitle\n=====\nOne *two*\n**three** ``four``.", "Title ¶ One two three `four`."),
        (
            ":func:`~a.b`, :ref:`the text <c>`, `link <u>`_, d_ |e| f [1]_",
            "`a.b`, the text, link, d `e` f",
        ),
        ("`the text <c>`:ref: and `Job <a.Job>`:class:", "the text and `Job <a.Job>`"),
        ("Code::\n\n   no\n\nYes ::\n\n   no", "Code: ¶ Yes"),
        (".. note:: First\n   line.\n\n   More::\n\n      no", "First line. ¶ More:"),
        (".. note::\n   :class: a\n\n   Body.", "Body."),
        (".. code-block:: text\n\n   This is not prose.\n\n.. a comment\n   too\n\n.. _a: b", ""),
        (
            ".. py:function:: f(a)\n   :async:\n\n   Does it.\n\n   :param a: the thing",
            "Does it. ¶ the thing",
        ),
        (".. versionadded:: 3.1 The flag.", "The flag."),
        (
            ".. own:: a\n\n   This reads like prose.\n\n.. own::\n\n   a = 1",
            "This reads like prose.",
        ),
        ("- one\n  two\n- three::\n\n     no\n\n#. four", "one two ¶ three: ¶ four"),
        ("A. Einstein was\nclever : very.", "A. Einstein was clever : very."),
        (
            "term : kind\n   Meaning.\n\n-a  An option.\n\n>>> no\nno",
            "term ¶ Meaning. ¶ An option.",
        ),
        (".. [1] A note.", "A note."),
        (
            "+-----+---+\n| a b | c |\n| d   |   |\n+=====+===+\n| e f g h |\n+-----+---+",
            "a b d ¶ c ¶ e f g h",
        ),
        ("===  ===\na    b c\n     d\n\ne    f\n===  ===\n\nEnd.", "a ¶ b c d ¶ e ¶ f ¶ End."),
        ("2 * 3 * 4 and \\*a\\*", "2 * 3 * 4 and *a*"),
        (" " * 200 + "Far right.", "Far right."),
    ],
    "a.tex": [
        (
            "\\documentclass{a}\nno\n\\title{Yes}\n\\begin{document}\nText.\n\\end{document}\nno",
            "Yes ¶ Text.",
        ),
        (
            "\\section[no]{Head}\\label{a}\nOne \\emph{two} % no\n{\\bf three}.\n\nFour.",
            "Head ¶ One two three. ¶ Four.",
        ),
        (
            "See~\\ref{a}, Kay\\cite[p.~1]{b}, $c$ and \\verb|d}|.",
            "See `a`, Kay `b`, `c` and `d}`.",
        ),
        ("So\n\\begin{equation*}\na\n\n\\end{equation*}\nholds.", "So `equation` holds."),
        ("\\begin{verbatim}\nno % $\n\\end{verbatim}\nYes.\\iffalse no \\fi", "Yes."),
        ("One\\footnote{A note.} sentence.", "A note. ¶ One sentence."),
        ("``na\\\"{\\i}ve caf\\'e''---5\\% of Stra\\ss e", '"naïve café"—5% of Straße'),
        ("\\begin{itemize}[a]\n\\item[b] one\n\\item two\n\\end{itemize}", "b ¶ one ¶ two"),
        ("\\begin{tabular}{ll}\na & b \\\\ c & d\n\\end{tabular}", "a ¶ b ¶ c ¶ d"),
        ("It\\textquotesingle s so", "It's so"),
        ("\\href{http://a/%20b}{The site} \\texttt{a b c}", "The site `a b c`"),
        (
            "\\newcommand{\\a}[1]{no no no}\\def\\b#1{no}\\ours{} \\own{has three words}",
            "`ours` has three words",
        ),
    ],
    "a.html": [
        (
            "<!DOCTYPE html><title>Head</title><p>One <em>two</em>\nthree<p>Four<br>five",
            "Head ¶ One two three ¶ Four five",
        ),
        ("<script>a < b</script><style>no</style><pre>no <b>no</b></pre><!-- no -->Yes", "Yes"),
        ("<li>Run <code>a &lt; <b>b</b></code> now<sup>1</sup></li>", "Run `a < b` now"),
        ("<td>caf&eacute;&nbsp;&#8217;s &# AT&T</td><td>b</td>", "café 's &# AT&T ¶ b"),
        ("<p>Hello {{ name }} \\(x\\)</p><![if a]><p>Yes", "Hello `{{ name }}` `\\(x\\)` ¶ Yes"),
        ("<p>Open <code>a<p>Still read", "Open `a` ¶ Still read"),
    ],
    "a.adoc": [
        (
            "= Title\nAn Author\n:a: no\n\n== Head\n\nOne *two*\n// no\n_three_ `four`.",
            "Title ¶ Head ¶ One two three `four`.",
        ),
        (
            "[source,c]\n----\nno\n\nno\n----\n\n////\nno\n////\n\n no\n\n[source]\nno\n\nYes.",
            "Yes.",
        ),
        ("NOTE: Mind it.\n\n.Caption\n====\nInside.\n====", "Mind it. ¶ Caption ¶ Inside."),
        (
            "* one\ntwo\n** three\n\nterm:: meaning\nbare::\n\n  Indented.",
            "one two ¶ three ¶ term ¶ meaning ¶ bare ¶ Indented.",
        ),
        (
            "https://a.b[The site], <<a,a part>>, <<b>>, {c}, stem:[d]",
            "The site, a part, `<<b>>`, `{c}`, `stem:[d]`",
        ),
        ("One.footnote:[A note.] Two.\n\nvideo::a.mp4[no]", "One. Two. ¶ A note."),
        ("|===\n|a b |c\n2+|d\ne\n|===", "a b ¶ c ¶ d e"),
        ("* a\n+\n----\nno\n----\n\nHead\n----\n\nText.", "a ¶ Head ¶ Text."),
        ('"`Quoted`" and snake_case_name &amp; C++', '"Quoted" and snake_case_name & C++'),
    ],
    "COMMIT_EDITMSG": [
        (
            "fix(cli): stop it\n\nBody is\n# no\nwrapped.\n\nSigned-off-by: A B <c>",
            "stop it ¶ Body is wrapped.",
        ),
        ("Subject\n\n    some code\n\n- an item\n  goes on", "Subject ¶ an item goes on"),
        ("Subject\n\n- an item\n\n  goes on\n\n    some code", "Subject ¶ an item ¶ goes on"),
        (
            "Subject\n\n- it has good\n  support: see\n\n    code",
            "Subject ¶ it has good support: see",
        ),
        (f"Subject\n# {'-' * 24} >8 {'-' * 24}\nnot this", "Subject"),
    ],
    "a.py": [
        (
            "#!/bin/no\n# One line\n# goes on.\na = 'no'  # Two.\n# b = f(a)",
            "One line goes on. ¶ Two.",
        ),
        (
            'def f():\n    """Sum ``a``.\n\n    More\n    of it.\n\n'
            '    >>> no\n    no\n\n    :param a: a thing\n    """',
            "Sum `a`. ¶ More of it. ¶ a thing",
        ),
        ("a = 1  # noqa: E501", ""),
        ('"""\n.. note::\n\n    Mind it.\n\n.. code::\n\n    no no\n"""', "Mind it."),
        ('"""\nArgs:\n    a: One thing.\n    b (int): Two.\n"""', "Args: ¶ One thing. ¶ Two."),
    ],
    "a.c": [("#include <no.h>\n/* A b\n * c. */\nint a; // D e\n// f", "A b c. ¶ D e f")],
    "a.ts": [
        (
            "/**\n * Adds {@link B}.\n * @param a - the thing\n */\nf('// no')",
            "Adds `B`. ¶ the thing",
        )
    ],
    "a.rs": [("/// A b\n/// c.\n/// ```\n/// no\n/// ```\n#[no]\nfn f() {}", "A b c.")],
    "a.docx": [("one\ntwo\n", "one ¶ two")],
}


def blocks_of(source, name):
    return read_prose(source, format_for_path(name), Path(name)).blocks


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [(name, *case) for name, cases in CASES.items() for case in cases],
)
def test_prose(name, source, expected, line_end):
    blocks = blocks_of(source.replace("\n", line_end), name)
    assert " ¶ ".join(block.text for block in blocks) == expected


@pytest.mark.parametrize(
    ("name", "source", "verbatim"),
    [
        ("a.md", "*unbelievable*", True),
        ("a.md", "unbeli&#101;vable", True),
        ("a.md", "un*believ*able", False),
        ("a.md", "un[^1]believable", False),
        ("a.html", "un<!-- -->believable", False),
        ("a.tex", "un\\emph{believ}able", False),
        ("a.rst", "un\\ *believ*\\ able", False),
        ("a.adoc", "un**believ**able", False),
        ("a.txt", "unbe\u00adlievable", True),
        ("a.txt", "so unbe\u00ad\nlievable", False),
    ],
)
def test_a_word_split_by_markup_is_not_verbatim(name, source, verbatim):
    [block] = blocks_of(source, name)
    assert block.is_verbatim(block.text.index("unbelievable"), len(block.text)) is verbatim


def test_long_code_is_shortened():
    [block] = blocks_of(f"Run `{'a' * 500}` now.", "a.md")
    assert block.text == f"Run `{'a' * 24}` now."


def test_code_without_a_known_name_is_recognised_by_its_first_line():
    prose = read_prose("#!/usr/bin/env python\n# A remark.\n", format_named("code"))
    assert [block.text for block in prose.blocks] == ["A remark."]


def test_endless_nesting_is_a_clear_error():
    with pytest.raises(OsimlintError, match=r"a\.tex: its markup is nested too deeply"):
        blocks_of("\\footnote{" * 2000 + "}" * 2000, "a.tex")


def test_formats_are_found_by_path_name_and_language():
    assert format_for_path(Path("docs/NOTES.MD")).name == "markdown"
    assert format_for_path("a.rst.txt").name == "rst"
    assert format_for_path("a.png") is None
    assert format_for_language_id("gitcommit") is format_named("commit")
    assert [format.name for format in FORMATS if not format.on_by_default] == ["code"]
    with pytest.raises(OsimlintError, match="the types are markdown"):
        format_named("pdf")
