"""What the commands and environments of LaTeX and its common packages do to prose."""

from enum import Enum, auto

from osimlint.prose.readers import names

# Their argument is part of the sentence.
STYLES = names(
    """emph textbf textit textsl textsc textrm textsf textup textmd textnormal text underline uline
    mbox hbox fbox centerline alert structure hl MakeUppercase MakeLowercase"""
)
# After their options and so many arguments that are not prose, the rest is part of the sentence.
LABELLED_STYLES = {
    **dict.fromkeys(names("hyperref makebox framebox lettrine IEEEPARstart PARstart dropcap"), 0),
    **dict.fromkeys(names("href textcolor colorbox hyperlink hypertarget foreignlanguage"), 1),
    **dict.fromkeys(names("parbox raisebox rotatebox scalebox"), 1),
    **dict.fromkeys(names("multicolumn multirow resizebox fcolorbox"), 2),
}
# The same, but the rest is a quotation.
QUOTATIONS = {
    **dict.fromkeys(names("enquote textquote blockquote say epigraph dictum"), 0),
    **dict.fromkeys(names("foreignquote hyphenquote foreignblockquote textcquote blockcquote"), 1),
}
# Their argument is a block of its own, after which a new one starts.
HEADINGS = names(
    """part chapter section subsection subsubsection paragraph subparagraph title subtitle caption
    frametitle framesubtitle abstract"""
)
# Their argument is a block of its own, in the middle of a sentence that carries on.
ASIDES = names("footnote footnotetext marginpar thanks todo endnote Description")
# Their argument is not prose, but for the notes in it.
WITH_ASIDES = names("author date")
BREAKS = names("item par bibitem newpage clearpage maketitle hline toprule midrule bottomrule")
# They print nothing, and a group after them is not their argument.
DECLARATIONS = names(
    """bf it em rm sf sl sc bfseries itshape scshape rmfamily sffamily upshape normalfont tiny
    scriptsize footnotesize small normalsize large Large LARGE huge Huge centering raggedright
    raggedleft noindent indent protect relax xspace smallskip medskip bigskip hfill vfill appendix
    tableofcontents sloppy pause nobreak allowbreak footnotemark"""
)
# They and their arguments print nothing, or nothing that belongs to a sentence.
SILENT = names(
    """label index vspace hspace includegraphics input include usepackage documentclass color
    bibliography bibliographystyle setlength addtolength setcounter pagestyle thispagestyle
    hypersetup lstset tikzset graphicspath addcontentsline cline cmidrule nocite phantom
    lstinputlisting inputminted"""
)
# Their argument is not prose even when it has several words.
CODE = names("texttt code kbd ensuremath si SI qty ce Sexpr")
# The same, and it may hold a percent sign, or stand between any two signs instead of braces.
VERBATIM = names("verb Verb spverb lstinline url nolinkurl path")
SYMBOLS = {
    **dict.fromkeys(("ldots", "dots", "textellipsis"), "..."),
    **dict.fromkeys(("quad", "qquad", "newline", "linebreak", "space"), " "),
    **dict(zip(["ss", "ae", "oe", "o", "l", "aa", "i"], "ßæœøłåı", strict=True)),
    "textemdash": "—",
    "textendash": "–",
    "textquoteright": "'",
    "textquotesingle": "'",
}
ACCENTS = dict(
    zip(
        "`'^~=u.\"rHvck",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)


class Kind(Enum):
    """What an environment, or the argument of a command, holds."""

    PROSE = auto()
    QUOTATION = auto()
    MATH = auto()
    CODE = auto()
    """Not prose, but TeX reads the commands in it."""
    VERBATIM = auto()


_ENVIRONMENTS = {
    Kind.PROSE: """document abstract itemize enumerate description list trivlist center flushleft
        flushright minipage figure subfigure wrapfigure table subtable tabular tabularx tabulary
        longtable tabbing titlepage appendix appendices letter multicols sloppypar landscape spacing
        small footnotesize subequations theorem lemma corollary proposition definition remark
        example proof acks acknowledgments acknowledgements keywords frontmatter frame block
        alertblock exampleblock columns column compactitem compactenum""",
    Kind.QUOTATION: "quote quotation verse quoting displayquote displaycquote epigraphs savequote",
    Kind.MATH: """equation align alignat flalign gather multline eqnarray displaymath math dmath
        IEEEeqnarray empheq""",
    Kind.CODE: """alltt tikzpicture tikzcd circuitikz picture pspicture forest algorithmic
        thebibliography Highlighting""",
    Kind.VERBATIM: """verbatim Verbatim BVerbatim LVerbatim SaveVerbatim VerbatimOut spverbatim
        boxedverbatim verbatimtab semiverbatim lstlisting tcblisting minted comment filecontents
        code macrocode luacode pycode pyconsole sageblock sagesilent Sinput Soutput CodeInput
        CodeOutput asy CCSXML""",
}
ENVIRONMENTS = {name: kind for kind, spaced in _ENVIRONMENTS.items() for name in names(spaced)}
# Their argument is a title.
TITLED_ENVIRONMENTS = names("frame block alertblock exampleblock")
