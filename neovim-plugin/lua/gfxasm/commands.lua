-- The subcommands of :Gfxasm.
local panel = require("gfxasm.panel")
local server = require("gfxasm.server")
local target = require("gfxasm.target")

local M = {}

---@class gfxasm.Page A command of the server that is run at the cursor, and whose Markdown is shown.
---@field command string
---@field if_none string what to say if there is no answer
---@field word? string the key under which it takes a word
---@field is_for_file? boolean whether the cursor is left out

---@type table<string, gfxasm.Page>
local pages = {
  status = { command = "status", if_none = "the server does not know this buffer" },
  probe = { command = "probe", if_none = "this line has no instruction" },
  explain = { command = "explain", if_none = "there is nothing to explain on this line", word = "name" },
  free = { command = "freeRegisters", if_none = "no instruction follows this line" },
  stats = { command = "stats", if_none = "this file could not be assembled", is_for_file = true },
}

---@param window integer
---@param words string[]
local function expand(window, words)
  if words[1] and words[1] ~= "file" then
    return server.say(":Gfxasm expand takes 'file' or nothing")
  end
  server.ask(window, "expand", words[1] and { position = false } or {}, function(expansion)
    if not expansion then
      return server.say("this line has no macro call, repetition or include; ':Gfxasm expand file' expands all")
    end
    panel.show("expansion", expansion.text, "amdgpu")
  end)
end

---@param window integer
local function choose_includer(window)
  ---@param choice string a URI, "auto" or "none"
  local function label_of(choice)
    return choice:find(":") and vim.fn.fnamemodify(vim.uri_to_fname(choice), ":~:.") or choice
  end
  ---@param answer? { current: string|vim.NIL|nil }
  local function report(answer)
    local current = answer and answer.current
    local how = type(current) == "string" and "through " .. label_of(current) or "alone"
    server.say("checked " .. how, vim.log.levels.INFO)
  end
  server.ask(window, "includers", {}, function(answer)
    local choices = vim.list_extend({ "auto", "none" }, answer and answer.includers or {})
    vim.ui.select(choices, { prompt = "Check this file through", format_item = label_of }, function(choice)
      if choice then
        server.ask(window, "setIncluder", { includer = choice == "auto" and vim.NIL or choice }, report)
      end
    end)
  end)
end

---@class gfxasm.Subcommand
---@field run fun(window: integer, words: string[])
---@field words? string[]|fun(): string[] what may follow it

---@type table<string, gfxasm.Subcommand>
local subcommands = {
  target = { run = target.switch, words = target.words },
  save = { run = target.save, words = { "file", "project" } },
  includer = { run = choose_includer },
  inspect = { run = require("gfxasm.inspector").toggle },
  expand = { run = expand, words = { "file" } },
  restart = { run = server.restart },
  log = { run = server.show_log },
}

for name, page in pairs(pages) do
  subcommands[name] = {
    run = function(window, words)
      local argument = page.is_for_file and { position = false } or page.word and { [page.word] = words[1] } or {}
      server.ask(window, page.command, argument, function(answer)
        if not answer then
          return server.say(page.if_none)
        end
        panel.show_page(name, answer.markdown)
      end)
    end,
  }
end

---@return string[]
function M.names()
  local names = vim.tbl_keys(subcommands)
  table.sort(names)
  return names
end

---@param words string[] what follows :Gfxasm
function M.run(words)
  local subcommand = subcommands[words[1] or "status"]
  if not subcommand then
    local message = ("there is no :Gfxasm %s; there are %s"):format(words[1], table.concat(M.names(), ", "))
    return server.say(message, vim.log.levels.ERROR)
  end
  subcommand.run(vim.api.nvim_get_current_win(), vim.list_slice(words, 2))
end

---@param lead string the word being typed
---@param line string the command line up to the cursor
---@return string[]
function M.complete(lead, line)
  local name = line:match("G%a*%s+(%S+)%s")
  local words = not name and M.names() or (subcommands[name] or {}).words or {}
  return vim.tbl_filter(function(word)
    return vim.startswith(word, lead)
  end, type(words) == "function" and words() or words)
end

return M
