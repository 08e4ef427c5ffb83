-- Save as lsp/osimlint.lua in your Neovim (0.11+) config folder, and add to init.lua:
--   vim.lsp.enable("osimlint")
return {
  cmd = { "osimlint", "serve" },
  filetypes = {
    "asciidoc", "gitcommit", "html", "markdown", "org", "plaintex", "quarto", "rmd", "rnoweb", "rst",
    "tex", "text", "typst",
  },
  -- A file under none of these is checked too.
  root_markers = { ".git", "osimlint.toml", "pyproject.toml" },
  on_attach = function(client, buffer)
    vim.api.nvim_buf_create_user_command(buffer, "OsimlintWorkspace", function()
      client:exec_cmd({ title = "Check Workspace", command = "osimlint.checkWorkspace" })
    end, { desc = "List the findings of every file in the workspace" })
  end,
}
