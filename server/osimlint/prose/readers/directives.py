"""What the directives of docutils and Sphinx hold."""

from osimlint.prose.readers import names

# Their text may start on the directive's own line.
ADMONITIONS = names(
    """admonition attention caution danger error hint important note seealso tip todo warning
    epigraph highlights pull-quote impl-detail"""
)
# Their argument is a title.
TITLED = names("topic sidebar rubric list-table table centered dropdown card tab-item")
# Their text follows a version number.
VERSIONED = names("versionadded versionchanged versionremoved deprecated deprecated-removed")
# Only their body is prose. A domain's prefix, as in `py:function`, is left out.
CONTAINERS = names(
    """figure container compound only ifconfig glossary hlist tabs tab group-tab tab-set grid
    grid-item grid-item-card describe object option cmdoption envvar confval module function class
    method classmethod staticmethod attribute property data exception decorator decoratormethod type
    member macro var struct union enum enumerator directive role automodule autoclass autofunction
    automethod autoattribute autodata autoexception"""
)
# Their body is not prose, even if it reads like it.
VERBATIM = names(
    """code code-block sourcecode parsed-literal raw math doctest testcode testoutput testsetup
    toctree index productionlist csv-table graphviz mermaid ipython prompt"""
)
