-- Runs lsp/osimlint.lua, as a user installs it: nvim --clean --headless -l clients/neovim/test.lua

local TIMEOUT = 60000
local SLIP = "It is one of the moist important questions."

vim.opt.runtimepath:prepend(vim.fs.dirname(vim.fs.abspath(arg[0])))
vim.o.swapfile = false
vim.lsp.enable("osimlint")

local folder = vim.fn.tempname()
vim.env.XDG_CONFIG_HOME = folder .. "/config"

local function wait_for(what, condition)
  assert(vim.wait(TIMEOUT, condition, 50), "timed out waiting for " .. what)
end

local function flagged()
  local words = vim.tbl_map(function(each)
    return vim.api.nvim_buf_get_text(0, each.lnum, each.col, each.end_lnum, each.end_col, {})[1]
  end, vim.diagnostic.get(0))
  return table.concat(words, " ")
end

local function expect_flagged(words)
  wait_for(("the findings to be %q"):format(words), function()
    return flagged() == words
  end)
end

local function open(name, lines, words)
  local path = vim.fs.joinpath(folder, name)
  vim.fn.mkdir(vim.fs.dirname(path), "p")
  vim.fn.writefile(lines, path)
  vim.cmd.edit(path)
  expect_flagged(words or "moist")
end

local function choose(title)
  local found = vim.diagnostic.get(0)[1]
  vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action)
      return action.title == title
    end,
  })
  expect_flagged("")
end

local function expect_line(number, expected)
  assert(vim.fn.getline(number) == expected, vim.fn.getline(number))
end

local function test(name, run)
  run()
  io.write("ok: ", name, "\n")
end

vim.fn.mkdir(folder .. "/project/.git", "p")

test("a Markdown file shows the finding and takes the fix", function()
  open("project/notes.md", { "# Notes\r", "\r", "We met at the cafe\u{301} 😀. " .. SLIP .. "\r" })
  choose('Change to "most"')
  expect_line(3, "We met at the cafe\u{301} 😀. It is one of the most important questions.")
end)

test("a line that is typed in is checked, and can be ignored", function()
  vim.cmd.normal("Go\r" .. SLIP)
  expect_flagged("moist")
  choose('Ignore "moist" here')
  expect_line(5, SLIP .. "<!-- osimlint: ignore moist -->")
end)

test("a commit message is checked, and its word can be allowed", function()
  open("project/.git/COMMIT_EDITMSG", { "Add the notes", "", SLIP, "# " .. SLIP })
  choose('Allow "moist" in this project')
  assert(vim.fn.readfile(folder .. "/project/osimlint.toml")[1] == 'allow-words = ["moist"]')
end)

test("Turkish is checked, and the fix lands after letters of two bytes", function()
  open("project/haber.md", { "Seçim şampanyası dün başladı." }, "şampanyası")
  choose('Change to "kampanyası"')
  expect_line(1, "Seçim kampanyası dün başladı.")
end)

test("an edit of several words is one fix", function()
  open("project/plan.typ", { "We finished the work with out any help." }, "with out")
  choose('Change to "without"')
  expect_line(1, "We finished the work without any help.")
end)

test("the workspace command lists a file that was never opened", function()
  open("project/todo.org", { "The company has more then ten years of experience." }, "then")
  local unopened = folder .. "/project/unopened.md"
  vim.fn.writefile({ "You can download the file form the main server." }, unopened)
  vim.cmd.OsimlintWorkspace()
  wait_for("the finding of the unopened file", function()
    return vim.iter(vim.diagnostic.get()):any(function(each)
      return vim.api.nvim_buf_get_name(each.bufnr) == unopened and each.col == 26
    end)
  end)
end)

test("a file outside any project is checked, with the editor's settings", function()
  vim.lsp.config("osimlint", { settings = { osimlint = { severity = "hint" } } })
  open("letter.txt", { SLIP })
  assert(vim.diagnostic.get(0)[1].severity == vim.diagnostic.severity.HINT)
end)
