"""Markdown, MDX, HTML, plain text and comments: what is read, and what may be rewritten."""

import random

import pytest

from osimlint.prose.block import normalise
from osimlint.prose.errors import NotProseError, UnclosedError

# In each source, every "yes" is prose and no "no" is.
CASES = {
    "a.md": [
        "It was CA$7. Then yes we paid for it, at CA$9.",
        "From *$7* a week, yes, up to *$20*.",
        "It was 7$. Then yes we paid for it, at 9$.",
        "Read $EDITOR and yes then run `$no`.",
        "Both ${A} and yes the other one (${B}) count.",
        "Cheap is $$ and yes the dear one is $$.",
        "Yes $no + no$ and $a = no no no$ and $$no \\text{no no no}$$ yes.",
        "| $7 | yes |\n|-|-|\n| yes 7$ | $no$ |",
        "Yes\n\\begin{align}\nno &= no\n\\end{align}",
        "Hit ` then yes {{ no no }} yes \\(no_no = no\\) yes.",
        "Hit \\` then yes then \\` again.",
        "Yes `` no ` no `` yes {{ no }}.",
        "```{tip} Yes it\n:class: no\n\nyes\n```",
        "```{figure} no.png\n---\nalt: no no\n---\nYes.\n```",
        "```{deprecated} no Yes it\nyes\n```",
        "````{tab-set}\n```{tab-item} Yes\nYes\n\n    no\n```\n````",
        "```{ours}\nYes, this is a sentence.\n```\n```{ours}\nno = no\n```",
        "```{code-cell} no\nNo this is output\n```\n```{sql}\nNo rows from there\n```",
        "```{eval-rst}\n.. note:: Yes\n\n.. code::\n\n   no\n```",
        "::::{note} Yes\n:::{mermaid}\nno\n\nno\n:::\n~~~\nno\n~~~\nyes\n::::\nYes",
        "- yes\n\n  :::{code-block} no\n  no\n  :::\n\n> :::{math}\n> no\n> :::",
        ":::tip Yes it\nyes\n:::\n\n:::info[Yes]\n:::\n\n::: no.module",
        "See {ref}`the yes part <no>` and {func}`no`.",
        "{% comment %}\nno\n\nno\n{% endcomment %}\n\n{# no\n\nno #}\n\nYes {{ f({no: 1}) }}",
        "```\n{% highlight c %}\n```\n\nYes\n\n```\n{% endhighlight %}\n```",
        "<div>\nYes {{ no no }} <code>no</code> yes\n</div>",
        "Yes <code>no<sub>no</sub> no</code> <pre>no</pre> <sub>yes in small print</sub>",
        "```c\nno\n\nYes.",
        "```c\nno\n\nYes.\n\n```c\nno\n\nno\n```\n\nYes.",
        "- ```\n  no\n\n  yes\n- yes",
        "<div>\n<!-- no\n\nYes.",
    ],
    "a.mdx": [
        "Hit ` then yes {a ? no no : no} yes.",
        "Hit ` then\n\nyes {a ? no no : no} and `no`.",
        "It was CA$7, yes { no no } and CA$9.",
        'Open {"{"} yes and close {"}"} yes.',
        "A { yes\n\nyes } yes.",
        "{a && <b>it's no</b>} yes it's",
        'Yes <code id="a"> no no </code> yes\n\n<pre>\nno\n\nno\n</pre>',
        "- ```js\n  no {\n\n  no\n  ```\n- yes }",
        "```js\nno\n\nYes { no no }.",
        "{/* no } no\n\nno */}\n\nYes",
        "<A b={{{{{{{{{{ no }}}}}}}}}}>yes</A>",
    ],
    "a.html": [
        "<ruby>yes <rp>no<rt>no<rp>no</ruby> yes",
        "<ruby>yes <rt>no<rb>yes <rt>no</rt></ruby> yes",
        "<dl><dt>yes <kbd>no<dd>yes</dl>",
        "<pre>no<h2>Yes</h2><pre>no<p>no</p></pre>",
        "<svg><text>no</text><p>Yes",
        "<code><div>no</div></code> yes",
        '{{< figure alt="no > no no" >}} yes {{% tip no %}} yes',
        "{{< highlight go >}}\nno < no\n{{< /highlight >}} yes",
        "{%- comment -%} <p>no</p> {%- endcomment -%}yes{# no <b>no</b> #}yes",
        '<a {% if a > no %} href="{{ f("no > no no") }}" {% endif %}>yes</a>',
        "{% if no %}Yes{% else %}Yes{% endif %}",
        "{{!-- no }} no no --}} yes <% no > no no %> yes <?php $a->no no ?> yes",
        "<code>{{</code> yes <code>}}</code>",
        "<code>{% comment %}</code> yes <code>{% endcomment %}</code>",
        "Cheap is $$ and yes the dear one is $$.<p>Yes $$ no + no $$.",
        '<div class="mermaid"><div>no</div> no</div> yes <span class="math">no</span>',
        "Hit ` then yes then ` again.",
        '<a title="<b>no</b>">yes</a>',
    ],
    "a.txt": [
        "Try `no' first. Then yes. Or (`no').",
        "Try ``no`` and yes and ``no no`` too.",
        "They said ``yes to it'' and yes and ``yes''.",
        "I don`t say yes and it`s late.",
        "[osimlint: on] yes it goes on",
    ],
    "a.py": [
        '"""Yes::\n\n  No we are not\n\n  no\n\nYes.\n"""',
        'def f():\n    """Yes::\n\n        No we are not\n    """',
        '"""Yes.\n\n.. plot:: no\n  :a: no\n\n  No we are not\n\n.. note::\n\n  Yes.\n"""',
        '"""Yes.\n\n- yes::\n\n    no no\n\n  yes\n"""',
        "# ```\n# no\na = 1\n# Yes",
        "# ```\n# no\n#\n# Yes",
        "# Hit ` yes :func:`no no` yes",
        "# Try `no' and yes and `no' too",
    ],
    "a.java": ["/** Yes\n * <pre>{@code no}</pre>\n * yes\n * <pre>\n * no\n *\n * no</pre>\n */"],
}


@pytest.mark.parametrize(
    ("name", "source"), [(name, source) for name, sources in CASES.items() for source in sources]
)
def test_all_prose_is_read_and_no_code(name, source, assert_read):
    assert_read(source, name)


@pytest.mark.parametrize(
    ("name", "source", "message"),
    [
        ("a.md", "One.\n\n<!-- two\n\nThree.", "the comment on line 3"),
        ("a.md", "One.\n\n<pre>\ntwo\n\nThree.", "<pre> on line 3"),
        ("a.md", "<?two\n\nThree.", "the tag on line 1"),
        ("a.md", "```\na\n\nOne.\n\n```\nb\n```\n\nTwo.", "the code fence on line 8"),
        ("a.mdx", "One.\n\n" + "{/* " * 20_000, "the brace on line 3"),
        ("a.html", "---\na: b\n---\n<p>One\r\n<!-- <p>Two", "the comment on line 5"),
        ("a.html", "<p>One\n<script>a()\n<p>Two", "<script> on line 2"),
        ("a.html", '<p>One\n<a href="b>Two</a>', "the tag on line 2"),
        ("a.html", '<p>One\n<a href="b>Two</a> <a href="c">', "the quote in the tag on line 2"),
    ],
    ids=lambda value: value[:30],
)
def test_what_hides_the_rest_of_a_file_is_an_error(name, source, message, read):
    with pytest.raises(UnclosedError, match=f"{name}: {message} is never closed"):
        read(source, name)


def test_directives_nest_only_so_deep(read):
    with pytest.raises(NotProseError, match="nested too deeply"):
        read("```{note}\n" * 50, "a.md")


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.md", "[Ant\nbee], [cat](u), [dog][ant bee], [eel]\n\n[ant  BEE]: u", "Ant bee"),
        ("a.md", "[ant][] [bee] [[cat]] dog\n\n[bee]: u", "ant bee cat"),
        ("a.md", "# 2. Ant *bée*\n\n# Cat\n\n[dog](#2-ant-b%C3%A9e)", "Ant bée"),
        ("a.md", "[Ant](u) `b`\n---\n\nCat\n\n[c]: #ant-b-1", "Ant"),
        ("a.md", "# Ant\n\nSee [ant].", "Ant ant"),
        ("a.mdx", '## Ant\n\n<A href="#ant">bee</A>', "Ant"),
        ("a.md", "+-----+\n| ant |\n+-----+\n\nbee\n\n| cat |\n|---|", "ant"),
        (
            "a.md",
            "--------\nant  bee\n---- ---\ncat  a\n\ndog  b\n--------\n\neel",
            "ant bee cat a dog b",
        ),
        ("a.md", "Ant\n\n```\ncode\n\nBee", "Bee"),
        ("a.txt", "Ant\n===\nBee\n\ncat  dog\n===  ===", "Ant cat dog"),
        ("a.py", '"""Ant.\n\nBee\n---\nCat.\n"""', "Bee"),
        ("a.rs", "/// Ant [bee].\n///\n/// [bee]: https://a.b", "bee bee"),
    ],
)
def test_words_that_labels_or_columns_depend_on_are_protected(name, source, expected, covered):
    assert covered(source, name, "protected") == expected


@pytest.mark.parametrize(
    ("name", "source", "expected"),
    [
        ("a.md", "Ant\n\n> Bee\ncat\n\nDog\n\n> [!TIP]\n> Eel", "Bee cat"),
        (
            "a.md",
            "`<q>` ant <q>bee</q> cat\n\n<blockquote>\n\nDog\n\n</blockquote>\n\nEel",
            "bee Dog",
        ),
        ("a.md", "```{epigraph}\nAnt\n```\nBee", "Ant"),
        ("a.mdx", "<blockquote>\n  Ant\n</blockquote>\n\nBee", "Ant"),
        ("a.html", "Ant <Q>bee <q>cat</q> dog</Q> eel <blockquote><p>fox", "bee cat dog fox"),
        ("a.txt", "Ant\n\n> Bee\n\nCat", "Bee"),
    ],
)
def test_quotations_are_known(name, source, expected, covered):
    assert covered(source, name, "quotations") == expected


@pytest.mark.parametrize(
    ("off", "on"),
    [
        ("off", "on - the letter ends"),
        ("off", "on again"),
        ("off — a letter", "on (bee)"),
        ("off ant bee - as quoted", "on: done"),
    ],
)
def test_a_remark_does_not_change_a_comment(off, on, read):
    source = f"<!-- osimlint: {off} -->\nAnt\n<!-- osimlint: {on} -->\nBee"
    prose = read(source, "a.md")
    assert prose.ignores(source.index("Ant"), "Ant")
    assert not prose.ignores(source.index("Bee"), "Bee")


@pytest.mark.parametrize("name", ["a.md", "a.mdx", "a.html", "a.txt", "a.py"])
def test_stray_signs_never_make_a_word_stand_for_other_source(name, words):
    rng = random.Random(name)
    signs = ["`", "``", "\\`", "$", "'", "\n# ", "{a + b c}", "{{ d e }}", "$f g$", "[@h]", "`i j`"]
    for _ in range(300):
        source = "# " + " ".join(rng.choices([*signs, *["ferry"] * 6], k=12))
        for word, (start, end) in words(source, name):
            assert normalise(source[start:end]) == word, source
