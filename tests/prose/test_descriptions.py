"""Titles, captions and descriptions that markup holds as values."""

import pytest


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "---\ntitle: Yes # no\nlayout: no\nsummary: 'yes'\nno:\n  title: no\n---\n"),
        ("a.md", '---\ndescription: >-\n  yes\n\n  yes\ntags: no\ntitle: "\\"yes\\"\\nyes"\n---\n'),
        ("a.md", "---\ndescription:\n  yes\n  yes\ntitle: [no]\nsummary: yes {{ no }}\n---\n"),
        ("a.md", "+++\ntitle = 'yes'\nslug = 'no'\nsummary = '''\nyes\n'''\n+++\n"),
        ("a.md", '{\n  "title": "yes",\n  "slug": "no"\n}\n'),
        ("a.md", '![yes](no.png "yes") and <img src="no" alt="yes"> `<img alt="no">`'),
        ("a.md", "```{image} no.png\n:alt: yes\n:class: no\n```\n\n```\n:alt: no\n```"),
        ("a.qmd", '```{r, fig.cap="yes"}\n#| fig-alt: "yes"\nplot(title="no")\n```'),
        ("a.qmd", '::: {.callout-note title="yes"}\nyes\n:::'),
        ("a.md", '{{< figure src="no" caption="yes" >}}'),
        ("a.mdx", '<Image alt="yes" src="no" />\n\n```\n<Image alt="no" />\n```'),
        ("a.html", '<meta name="description" content="yes"><meta name="robots" content="no">'),
        ("a.html", "<a title='yes &amp; yes' data-title='no'>yes</a><pre><b title='no'></b></pre>"),
        ("a.rst", ".. meta::\n   :description: yes\n   :keywords: no"),
        ("a.adoc", 'image::no.png[yes,200,title="yes"]\n\nyes image:a.png[alt="yes",role="no"]'),
        ("a.tex", "\\includegraphics[alt={yes},page=no]{no} \\Description{yes}"),
        ("a.tex", "\\begin{lstlisting}[caption=yes,label=no]\nno\n\\end{lstlisting}"),
    ],
)
def test_published_values_are_read_and_no_others(assert_read, name, source):
    assert_read(source, name)


def test_a_comment_in_front_matter_ignores_its_line(read):
    source = "---\ntitle: Bee # osimlint: ignore\nsummary: Eel\n---\n"
    prose = read(source, "a.md")
    assert [prose.ignores(source.index(word), word) for word in ("Bee", "Eel")] == [True, False]
