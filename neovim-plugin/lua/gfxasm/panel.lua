-- The windows in which answers are shown.
local M = {}

local hidden = vim.api.nvim_create_namespace("gfxasm.panel")

---@param buffer integer
---@param lines string[]
function M.fill(buffer, lines)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, lines)
  vim.bo[buffer].modifiable = false
end

--- Opens a split on a scratch buffer, without entering it. `q` closes it.
---@param name string
---@param layout vim.api.keyset.win_config
---@return integer window, integer buffer
function M.open(name, layout)
  local buffer = vim.api.nvim_create_buf(false, true)
  vim.bo[buffer].bufhidden = "wipe"
  vim.api.nvim_buf_set_name(buffer, ("gfxasm://%d/%s"):format(buffer, name))
  vim.keymap.set("n", "q", "<Cmd>quit<CR>", { buffer = buffer, nowait = true, desc = "Close" })
  return vim.api.nvim_open_win(buffer, false, layout), buffer
end

--- Shows text below, in a split that is no higher than it needs to be, and enters it.
---@param name string
---@param text string
---@param filetype string
---@return integer window, integer buffer
function M.show(name, text, filetype)
  local window, buffer = M.open(name, { split = "below" })
  M.fill(buffer, vim.split(text:gsub("\n$", ""), "\r?\n"))
  vim.api.nvim_set_current_win(window)
  vim.bo[buffer].filetype = filetype
  local needed = vim.api.nvim_win_text_height(window, {}).all + 1
  vim.api.nvim_win_set_height(window, math.min(needed, vim.api.nvim_win_get_height(window)))
  return window, buffer
end

--- Neovim's own queries hide the rest of the markup, but not the backslash of an escape.
---@param buffer integer
local function hide_escapes(buffer)
  local escapes = vim.treesitter.query.parse("markdown_inline", "(backslash_escape) @escape")
  local parser = assert(vim.treesitter.get_parser(buffer, "markdown"))
  parser:parse(true)
  local inline = parser:children().markdown_inline
  for _, tree in pairs(inline and inline:trees() or {}) do
    for _, node in escapes:iter_captures(tree:root(), buffer) do
      local row, column = node:start()
      vim.api.nvim_buf_set_extmark(buffer, hidden, row, column, { end_col = column + 1, conceal = "" })
    end
  end
end

---@param name string
---@param markdown string
function M.show_page(name, markdown)
  local window, buffer = M.show(name, markdown, "markdown")
  for option, value in pairs({ conceallevel = 2, concealcursor = "nc", wrap = true, linebreak = true }) do
    vim.wo[window][0][option] = value
  end
  vim.treesitter.start(buffer, "markdown")
  hide_escapes(buffer)
end

return M
