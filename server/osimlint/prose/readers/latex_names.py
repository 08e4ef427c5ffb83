"""What the commands and environments of LaTeX and its common packages do to prose."""

from osimlint.prose.readers import names

# Their argument is part of the sentence.
STYLES = names(
    """emph textbf textit textsl textsc textrm textsf textup textmd textnormal text underline uline
    mbox hbox enquote alert hl MakeUppercase MakeLowercase"""
)
# Their first argument is not prose, and their second is part of the sentence.
LABELLED_STYLES = names("href textcolor colorbox hyperlink hypertarget foreignlanguage")
# Their argument is a block of its own, after which a new one starts.
HEADINGS = names(
    """part chapter section subsection subsubsection paragraph subparagraph title subtitle caption
    frametitle framesubtitle"""
)
# Their argument is a block of its own, in the middle of a sentence that carries on.
ASIDES = names("footnote footnotetext marginpar thanks todo endnote")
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
    bibliography bibliographystyle setlength addtolength setcounter pagestyle thispagestyle author
    date newtheorem hypersetup lstset tikzset graphicspath addcontentsline cline cmidrule nocite
    phantom lstinputlisting inputminted newenvironment renewenvironment"""
)
DEFINITIONS = names(
    """def gdef edef newcommand renewcommand providecommand DeclareMathOperator
    DeclareRobustCommand NewDocumentCommand"""
)
# Their argument is not prose even when it has several words.
CODE = names("texttt url path code kbd ensuremath si SI qty ce mintinline lstinline Verb")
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

MATH_ENVIRONMENTS = names(
    "equation align alignat flalign gather multline eqnarray displaymath math dmath IEEEeqnarray"
)
CODE_ENVIRONMENTS = names(
    """verbatim Verbatim BVerbatim lstlisting minted alltt comment tikzpicture tikzcd picture
    pspicture algorithmic thebibliography filecontents code Highlighting asy CCSXML"""
)
