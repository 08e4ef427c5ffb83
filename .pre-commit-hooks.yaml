- id: osimlint
  name: osimlint
  description: Finds real words written in place of their look-alikes.
  entry: osimlint check --pre-commit
  language: python
  language_version: python3.14
  # Every supported type, and names without an extension. The configuration narrows this down.
  files: >-
    (?ix) (^|/)[^./]+$
    | \.(md|markdown|mdown|mkd|qmd|rmd|mdx|rst|rest|tex|ltx|latex|html|htm|xhtml|adoc|asciidoc
    |rnw|snw|typ|org|ipynb
    |txt|text|docx|odt|py|pyi|js|mjs|cjs|jsx|ts|tsx|c|h|cc|cpp|hpp|cs|go|java|kt|scala|swift|rs
    |rb|php|lua|hs|jl|sh|bash|sql|css|toml|yaml|yml)$
  # One process loads the model once, and uses every core.
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: 3.2.0

- id: osimlint-commit-msg
  name: osimlint (commit message)
  description: Finds real words written in place of their look-alikes in the commit message.
  entry: osimlint check --type commit
  language: python
  language_version: python3.14
  stages: [commit-msg]
  minimum_pre_commit_version: 3.2.0
