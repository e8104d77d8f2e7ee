-- What the Neovim tests share. They act through keys and commands, and look at windows and buffers.
local M = {}

local patience_ms = tonumber(vim.env.GFXASM_PATIENCE_MS) or 90000

vim.o.showmode = false

--- Everything that the user was told.
---@type string[]
M.messages = {}

---@param message string
function vim.notify(message)
  table.insert(M.messages, message)
end

---@generic T
---@param what string
---@param condition fun(): T?
---@return T
function M.await(what, condition)
  local found
  local is_met = vim.wait(patience_ms, function()
    found = condition()
    return found and true or false
  end, 5)
  assert(is_met, ("waited in vain for %s; the messages were %s"):format(what, vim.inspect(M.messages)))
  return found
end

---@param actual any
---@param expected any
function M.assert_equal(actual, expected)
  assert(vim.deep_equal(actual, expected), ("expected %s, got %s"):format(vim.inspect(expected), vim.inspect(actual)))
end

---@param buffer integer
---@return string
function M.text_of(buffer)
  return table.concat(vim.api.nvim_buf_get_lines(buffer, 0, -1, true), "\n")
end

---@param part string
function M.await_message(part)
  M.await("the message " .. part, function()
    return table.concat(M.messages, "\n"):find(part, 1, true)
  end)
  M.messages = {}
end

--- Waits until a window other than that of a file shows the text.
---@param part string
---@return integer window
function M.await_window(part)
  return M.await("a window with " .. part, function()
    return vim.iter(vim.api.nvim_list_wins()):find(function(window)
      local buffer = vim.api.nvim_win_get_buf(window)
      return vim.bo[buffer].buftype ~= "" and M.text_of(buffer):find(part, 1, true) ~= nil
    end)
  end)
end

--- Writes a file and opens it.
---@param name string
---@param lines string[]
---@return integer buffer
function M.edit(name, lines)
  vim.fn.writefile(lines, name)
  vim.cmd.edit({ vim.fn.fnameescape(name), mods = { silent = true } })
  return vim.api.nvim_get_current_buf()
end

---@param keys string
function M.press(keys)
  vim.api.nvim_feedkeys(vim.keycode(keys), "tx", false)
end

--- Puts the cursor on the first `text`. A script has no main loop to fire the event that follows.
---@param text string
function M.go_to(text)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search("\\V" .. vim.fn.escape(text, "\\"), "cW") > 0, "there is no " .. text)
  vim.api.nvim_exec_autocmds("CursorMoved", { buffer = 0 })
end

return M
