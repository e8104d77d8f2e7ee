-- Edits a kernel in Neovim, through its own LSP client and the real server, whose path is the first argument.

local patience_ms = 90000

---@param what string
---@param condition fun(): boolean
local function await(what, condition)
  assert(vim.wait(patience_ms, condition, 5), "waited in vain for " .. what)
end

---@param actual any
---@param expected any
local function assert_equal(actual, expected)
  assert(vim.deep_equal(actual, expected), ("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)))
end

local pushes = 0
---@type integer?
local exit_status

vim.lsp.config("gfxasm", {
  cmd = { arg[1], "lsp" },
  filetypes = { "amdgpu" },
  settings = { gfxasm = { target = "gfx900" } },
  handlers = {
    ["textDocument/publishDiagnostics"] = function(...)
      vim.lsp.diagnostic.on_publish_diagnostics(...)
      pushes = pushes + 1
    end,
  },
  on_exit = function(status)
    exit_status = status
  end,
})
vim.lsp.enable("gfxasm")

local name = "é +kernel.s"
local prefix = "/* é😀 */ "
vim.fn.writefile({ prefix .. "v_alignbit_b32 v5, v1, v2, v3 op_sel:[1,1]", "s_nop 0", "s_endpgm" }, name)
vim.cmd.edit(vim.fn.fnameescape(name))
local buffer = vim.api.nvim_get_current_buf()
vim.bo.filetype = "amdgpu"

---@param count integer
---@return vim.Diagnostic[]
local function await_diagnostics(count)
  await(count .. " diagnostics", function()
    return pushes > 0 and #vim.diagnostic.get(buffer) == count
  end)
  return vim.diagnostic.get(buffer)
end

--- Opens the hover window as `K` does, and checks what it shows.
---@param line integer counting from 1
---@param column integer in bytes, from 0
---@param expected string
local function assert_hover(line, column, expected)
  vim.api.nvim_win_set_cursor(0, { line, column })
  vim.lsp.buf.hover()
  await("the hover window", function()
    return #vim.api.nvim_list_wins() == 2
  end)
  local window = vim.api.nvim_list_wins()[2]
  local shown = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(window), 0, -1, true), "\n")
  assert(shown:find(expected, 1, true), ("expected '%s' in:\n%s"):format(expected, shown))
  vim.api.nvim_win_close(window, true)
end

await_diagnostics(0)
assert_hover(1, #prefix, "05 18 ce d1 01 05 0e 04")

vim.api.nvim_buf_set_text(buffer, 0, #prefix + 2, 0, #prefix + 2, { "un" })
local found = await_diagnostics(1)[1]
assert_equal({ found.lnum, found.col, found.end_col }, { 0, #prefix, #prefix + #"v_unalignbit_b32" })
assert_equal({ found.severity, found.source }, { vim.diagnostic.severity.ERROR, "gfxasm" })
assert_hover(2, 0, "00 00 80 bf")

vim.api.nvim_buf_set_text(buffer, 0, #prefix + 2, 0, #prefix + 4, { "" })
await_diagnostics(0)
vim.cmd([[silent 1substitute/v5/v6/]])
assert_hover(1, #prefix, "06 18 ce d1 01 05 0e 04")

vim.lsp.get_clients({ name = "gfxasm" })[1]:stop()
await("the server to end", function()
  return exit_status ~= nil
end)
assert_equal(exit_status, 0)
