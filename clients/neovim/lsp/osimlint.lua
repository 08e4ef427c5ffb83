-- Save as lsp/osimlint.lua in your Neovim (0.11+) config folder, and add to init.lua:
--   vim.lsp.enable("osimlint")
return {
  cmd = { "osimlint", "serve" },
  filetypes = { "asciidoc", "gitcommit", "html", "markdown", "plaintex", "quarto", "rmd", "rst", "tex", "text" },
  -- A file under none of these is checked too.
  root_markers = { ".git", "osimlint.toml", "pyproject.toml" },
}
