-- A buffer's target: showing it, choosing it and saving it.
local server = require("gfxasm.server")

local M = {}

---@class gfxasm.Chip
---@field target string
---@field architecture string
---@field waves integer[]
---@field steppings string[]

---@class gfxasm.Status
---@field uri string
---@field text string
---@field markdown string
---@field choices? gfxasm.Chip[]

---@param status gfxasm.Status
---@param client_id integer
function M.take_status(status, client_id)
  local client = vim.lsp.get_client_by_id(client_id)
  for buffer in pairs(client and client.attached_buffers or {}) do
    if vim.uri_from_bufnr(buffer) == status.uri then
      vim.b[buffer].gfxasm_status = status
      vim.api.nvim_exec_autocmds("User", { pattern = "GfxasmStatus", data = { buffer = buffer } })
    end
  end
  vim.cmd("redrawstatus!")
end

---@param window integer
---@param choice table<string, any>
local function choose(window, choice)
  server.ask(window, "setTarget", choice, function(status)
    server.say(status and status.text or "the document was closed", vim.log.levels.INFO)
  end)
end

--- Reads words such as "gfx1100", "wave64" and "a0", in any order. The server says what is wrong with them.
---@param words string[]
---@return table<string, any>
local function choice_in(words)
  local choice = {}
  for _, word in ipairs(vim.tbl_map(string.lower, words)) do
    local wave = word:match("^wave(%d+)$") or word:match("^%d%d$")
    local key = word == "auto" and "reset" or wave and "wave" or word:find("^%l%d$") and "stepping" or "target"
    choice[key] = word == "auto" or wave or word
  end
  return choice
end

--- One line for each way to run each chip.
---@param chips gfxasm.Chip[]
---@return string[]
local function menu_of(chips)
  local menu = { "auto" }
  for _, chip in ipairs(chips) do
    for _, wave in ipairs(chip.waves) do
      for _, stepping in ipairs(#chip.steppings > 0 and chip.steppings or { "" }) do
        local words = vim.trim(("%s wave%d %s"):format(chip.target, wave, stepping))
        table.insert(menu, ("%s (%s)"):format(words, chip.architecture))
      end
    end
  end
  return menu
end

--- Without words, it offers a menu.
---@param window integer
---@param words string[]
function M.switch(window, words)
  if #words > 0 then
    return choose(window, choice_in(words))
  end
  server.ask(window, "status", {}, function(status)
    if not status then
      return
    end
    vim.ui.select(menu_of(status.choices), { prompt = "Target (now " .. status.text .. ")" }, function(line)
      if line then
        choose(window, choice_in(vim.split(line:gsub(" %(.*", ""), " ")))
      end
    end)
  end)
end

---@param window integer
---@param words string[]
function M.save(window, words)
  server.ask(window, "saveTarget", { scope = words[1] }, function(saved)
    if saved then
      server.say(saved.message, vim.log.levels.INFO)
      vim.cmd.checktime()
    end
  end)
end

--- What may follow `:Gfxasm target`.
---@return string[]
function M.words()
  local words = { "auto", "wave32", "wave64", "a0", "b0" }
  local client = server.client_of(0)
  local params = { command = "gfxasm.status", arguments = { { textDocument = { uri = vim.uri_from_bufnr(0) } } } }
  local response = client and client:request_sync("workspace/executeCommand", params, 1000, 0)
  for _, chip in ipairs(vim.tbl_get(response or {}, "result", "choices") or {}) do
    table.insert(words, chip.target)
  end
  return words
end

return M
