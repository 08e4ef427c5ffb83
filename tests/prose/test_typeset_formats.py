"""reStructuredText, LaTeX, AsciiDoc, Typst and Org: what is read, and what may be rewritten."""

import pytest

from osimlint.prose.errors import NotProseError, UnclosedError

# In each source, every "yes" is prose and no "no" is.
CASES = {
    "a.rst": [
        "See `the yes guide`_, yes_ and `yes`__.\n\n.. _the other: no\n__ no",
        "A :term:`yes` and an _`inline yes` and :math:`no` and :dfn:`yes`.",
        "*Yes ``no`` yes* and (`) yes (`).",
        ".. [#no] Yes.\n.. [no2020] Yes.",
        ".. |no| replace:: yes\n.. |no| image:: no.png\n   :alt: yes\n   :target: no",
        ".. code-tab:: no\n\n   No words are here\n\n.. tab:: Other\n\n   yes",
        ".. code-block:: no\n   :caption: Yes\n\n   no\n\nYes",
        '.. csv-table:: Yes\n   :widths: no\n\n   "yes, yes", ``no``\n   yes, yes',
        "Yes::\n\n$ no\n$ no\n\nYes",
        ":field: yes::\n\n      no\n\n:other: yes",
        ".. note:: yes::\n\n      no\n\n   yes",
        "yes : no\n   yes",
        "=== ===\nyes yes\n\nYes, as the table has ended.",
        "+-----+\n| yes yes |\n+-----+",
        "+------+-----+\n| 漢字 | yes |\n+------+-----+",
        "A ``stray literal, yes.\n\nYes ``no``.",
    ],
    "a.tex": [
        "\\def\\stop{\\end{align}}\n\\begin{align}no\\stop yes",
        "\\newcommand{\\go}{\\begin{gather}}\\newcommand{\\halt}{\\end{gather}}\\go no \\halt yes",
        "\\newcommand{\\bd}{\\[}\\newcommand{\\ed}{\\]}Yes \\bd no \\ed yes",
        "\\let\\ifdraft\\iffalse\nYes\n\\ifdraft\\else\\fi",
        "\\iffalse no \\ifx no \\fi no \\else yes \\fi yes",
        "\\iffalse\nYes, as nothing ends it.",
        "Yes \\url{no%2Fno} yes \\href{http://no/%7Eno}{yes} yes % no",
        "\\footnote{Yes \\url{no%no}} yes",
        "\\lstnewenvironment{shell}{}{}\n\\begin{shell}\nno $ no\n\\end{shell} yes",
        "\\newenvironment{out}{\\verbatim}{\\endverbatim}\\begin{out}no\\end{out} yes",
        "\\newminted{c}{}\\begin{ccode}\nno\n\\end{ccode} yes",
        "\\newcommand{\\cmd}[1]{\\texttt{#1}}Yes \\cmd{no no no} yes",
        "\\MakeShortVerb{\\|}Yes |no % no| yes",
        "Yes \\lstinline[a=b]!no! \\mintinline{no}{no %} {\\tt no} yes",
        "\\documentclass{no}\n\\begin{abstract}Yes\\end{abstract}\n\\begin{document}yes",
        "\\chapter{Yes} Yes \\verb+\\begin{document}+ yes \\verb+\\end{document}+ yes",
        "Yes\n\\begin{demo}\n\\begin{document}\n\\end{document}\n\\end{demo}\nYes",
        "Yes \\begin{ShellCode}no no\\end{ShellCode} yes",
        "\\newcommand{\\key}[2]{#1: \\texttt{#2}}\\key{yes it is}{no no no} yes",
        "\\begin{align}no\\intertext{yes}no\\end{align}",
        "\\begin{equation}no\n\nYes.\n\n\\begin{equation}no\\end{equation}",
        "\\begin{tikzpicture}no\n\nYes.",
        "It costs $5, yes.\n\nYes $no$.",
        "\\textbf{yes\n\nYes \\caption{yes",
        "\\begin{theorem}[The yes theorem]yes\\end{theorem}\\begin{frame}{Yes}\\end{frame}",
    ],
    "a.adoc": [
        "```no,no\nno\n```\n\nYes",
        "include::no.adoc[]\nYes\ninclude::no.adoc[tag=no]\nyes",
        "ifdef::no[]\nYes\nendif::no[]\nifndef::no[Yes]",
        "* yes\n\n  no no\n\n* yes\n+\n no\n\nYes",
        ". yes\n+\n[source]\nno\n\n. yes",
        "[source]\n--\nno\n\nno\n--\n\n--\nYes\n--",
        "-----\nno\n----\nno\n-----\nYes",
        '[cols="1,m,a"]\n|===\n|yes |no\n|yes\n\n----\nno\n----\n|yes l|no |yes\n|===',
        '[%header,cols="m"]\n|===\n|Yes\n|no\n|===',
        ',===\nyes,"yes, `no`"\n,===',
        "[verse]\n____\n  yes\n____",
        "|===\n|yes\n\nYes.\n\n----\nno\n----",
        "====\nYes\n\nYes.",
        "The authors`' yes and +no+ and pass:[no] yes, and C++ yes C++.",
        "A stray ` yes.\n\nYes `no`.",
        ":no: no\n:blurb: Yes it reads as prose",
    ],
    "a.Rnw": [
        "Yes\n<<no, echo=FALSE>>=\nno <- no$no % {\n\nno\n@\nyes \\Sexpr{no + no + no} yes",
        "<<>>=\nno\n<<no>>=\n<<no>>\nno@no\n  @ % no\nYes",
        '<<no, fig.cap="Yes $\\\\no$ yes", no="no">>=\nno\n@',
    ],
    "a.typ": [
        "= Yes <no>\n- *yes* _yes_ `no` $no$ @no https://no.org\n/ Yes: yes // no",
        '#import "no.typ": no\n#set text(font: "no")\n#let no = 1\nYes #no.no yes /* no */',
        '#show: no.with(title: "Yes", abstract: [Yes], no: "no")\n#let a = [yes #no]',
        '#figure(image("no.png", alt: "Yes"), caption: [Yes]) yes',
        '#table(columns: no, [yes], "yes", table.cell(fill: no)[yes], raw("no"))',
        'Yes#footnote[Yes] #link("no")[yes] #ours[yes] #ours("no") yes@no[yes]',
        "```no\nno\n\nno\n```\nYes\n$ no\n\nno $",
        "#for no in no [yes]\n#if no { [yes] } else [yes]",
        "Zoë 😀 \\u{e9} \\$5 yes \\# yes",
        "*yes\n\nYes #ours[yes\n\nYes",
    ],
    "a.org": [
        "#+TITLE: Yes\n#+options: no\n* TODO [#A] Yes [1/2] :no:no:\nSCHEDULED: <2001-01-01 no>",
        "* Yes\n:PROPERTIES:\n:no: no\n:END:\n:no:\nyes\n:END:\n# no\n: no",
        "/yes\nyes/ =no= ~no no~ *yes =no=* a=b yes c=d",
        "[[no][yes]] [[file:no]] [[#no]] https://no.org [cite:@no] {{{no(no)}}} @@no:no@@ <<no>>",
        "Yes[fn:no] yes[fn::yes [[no][yes]]] src_no{no no} yes\n\n[fn:no] Yes",
        "It is $5, yes, and $no + no$ or \\(no\\) yes.\n\\begin{no}\nno\n\\end{no}\nYes",
        "- [ ] yes :: yes\n  #+BEGIN_SRC no\n  no\n\n  ,* no\n  #+END_SRC\n1. yes",
        "#+begin_verse\nyes\n#+end_verse\n#+begin_no\nyes\n#+end_no",
        "#+caption: Yes\n#+attr_html: :alt yes :no no\n| yes | =no= |\n|--+--|\n#+TBLFM: no",
        "#+begin_src no\n\nYes\n* Yes\n#+begin_src no\nno\n#+end_src",
    ],
}


@pytest.mark.parametrize(
    ("name", "source"), [(name, source) for name, cases in CASES.items() for source in cases]
)
def test_prose_is_read_and_nothing_else(name, source, assert_read):
    assert_read(source, name)


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("a.tex", "One.\n\\begin{verbatim}\n\nTwo.", "the verbatim environment on line 2"),
        ("a.adoc", "One.\n\n----\na\n\nTwo.", "the block that opens with ---- on line 3"),
        ("a.Rnw", "One.\n<<>>=\na\n\nTwo.", "the chunk on line 2"),
        ("a.typ", "One.\n$a\n\nTwo.", "the formula on line 2"),
        ("a.typ", "One.\n`a\n\nTwo.", "the raw text on line 2"),
        ("a.typ", "One.\n#a(b,\n\nTwo.", "the parenthesis on line 2"),
        ("a.typ", "One.\n/* a /* b */\n\nTwo.", "the comment on line 2"),
        ("a.adoc", "One.\n\n////\n\nTwo.", "the block that opens with //// on line 3"),
    ],
)
def test_what_hides_the_rest_of_a_file_is_an_error(name, source, message, read):
    with pytest.raises(UnclosedError, match=f"{name}: {message} is never closed"):
        read(source, name)


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.rst", "Ant\n===\nBee\n\n---\nCat\n---\n\nDog::\n\n   code", "Ant Cat"),
        ("a.rst", "+-----+\n| ant |\n+-----+\n\nbee\n\n=== ===\ncat dog\n=== ===", "ant cat dog"),
        ("a.rst", "- ant\n\n  +-----+\n  | bee |\n  +-----+", "bee"),
        ("a.rst", "`ant bee`_ cat_ `dog <u>`_ `eel`__ :term:`fox`", "ant bee cat fox"),
        ("a.rst", "`ant <u>`_ `bee <u>`_\n\nAnt_", "ant Ant"),
        ("a.rst", ".. glossary::\n\n   ant\n      bee", "ant"),
        ("a.org", "* Ant\n* Bee\n| cat |\n[[*Ant][dog]] [[eel]]", "Ant cat eel"),
        ("a.adoc", "Ant\n---\n\n== Bee\n\nCat", "Ant"),
        ("a.adoc", "== Ant bee\n\n== Cat\n\n== Dog\n\n<<_ant_bee>> <<Cat>>", "Ant bee Cat"),
    ],
)
def test_words_that_labels_or_columns_depend_on_are_protected(name, source, expected, covered):
    assert covered(source, name, "protected") == expected


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.rst", "Ant\n\n   Bee\n\n.. epigraph::\n\n   Cat\n\n.. note::\n\n   Dog", "Bee Cat"),
        ("a.typ", "#quote[ant] #emph[bee] #ours[cat] #align(top, quote[dog])", "ant cat dog"),
        ("a.org", "#+begin_quote\nAnt\n#+end_quote\nBee", "Ant"),
        ("a.tex", "ant ``bee'' cat `dog' eel \\enquote{fox} gnu", "bee dog fox"),
        ("a.tex", "ant \\begin{quote}bee\\end{quote} \\begin{center}cat\\end{center}", "bee"),
        ("a.tex", "\\newcommand{\\q}[1]{``#1''} ant \\q{bee} cat", "bee"),
        (
            "a.tex",
            "\\begin{unknown}ant\\end{unknown} bee \\unknown{cat dog eel}",
            "ant cat dog eel",
        ),
        ("a.adoc", '____\nAnt\n____\n\n[quote]\nBee\n\n> Cat\n\nDog "`eel`"', "Ant Bee Cat eel"),
    ],
)
def test_quotations_and_guesses_are_known(name, source, expected, covered):
    assert covered(source, name, "quotations") == expected


def test_a_chapter_is_read_with_the_definitions_of_its_project(tmp_path, assert_read):
    (tmp_path / "parts").mkdir()
    (tmp_path / "thesis.tex").write_text("\\documentclass{book}\\usepackage{own}\\input{parts/one}")
    (tmp_path / "parts/one.tex").touch()
    (tmp_path / "own.sty").write_text("\\lstnewenvironment{shell}{}{}")
    assert_read("\\begin{shell}no\\end{shell} yes", tmp_path / "parts/one.tex")
    assert_read("\\begin{shell}yes\\end{shell} yes", tmp_path / "parts/stray.tex")


@pytest.mark.parametrize("depth", [2_000, 100_000])
def test_typst_nests_only_so_deep(depth, read):
    with pytest.raises(NotProseError, match="nested too deeply"):
        read("#[" * depth, "a.typ")
