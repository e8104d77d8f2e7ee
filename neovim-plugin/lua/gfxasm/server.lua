-- Talks to the language server. docs/protocol.md describes its commands.
local M = {}

local stop_patience_ms = 3000

---@param message string
---@param level? integer a warning by default
function M.say(message, level)
  vim.notify("gfxasm: " .. message, level or vim.log.levels.WARN)
end

---@param buffer integer
---@return vim.lsp.Client?
function M.client_of(buffer)
  return vim.lsp.get_clients({ name = "gfxasm", bufnr = buffer })[1]
end

--- What to do if the configured program is not there.
---@return string?
function M.advice_if_missing()
  local command = (vim.lsp.config.gfxasm or {}).cmd
  if type(command) ~= "table" or vim.fn.executable(command[1]) == 1 then
    return nil
  end
  local advice = 'cannot run %q; put gfxasm on PATH, or call require("gfxasm").setup({ cmd = { PATH, "lsp" } })'
  return advice:format(command[1])
end

function M.warn_if_missing()
  local advice = M.advice_if_missing()
  if advice then
    vim.notify_once("gfxasm: " .. advice, vim.log.levels.WARN)
  end
end

---@param exit_status integer
---@param signal integer
function M.report_exit(exit_status, signal)
  local was_asked_to_end = signal == vim.uv.constants.SIGTERM or (exit_status == 0 and signal == 0)
  if not was_asked_to_end then
    M.say("the server has died; :Gfxasm log may say why, and :Gfxasm restart starts it again", vim.log.levels.ERROR)
  end
  vim.cmd("redrawstatus!")
end

--- Sends a command about the document and the cursor of `window`. Tells the user if no server serves it.
---@param window integer
---@param name string without "gfxasm."
---@param extra table<string, any> more keys for its argument; `position = false` leaves the cursor out
---@param on_answer fun(answer: table?, client: vim.lsp.Client)
---@param on_failure? fun(failure: lsp.ResponseError) by default the user is told
function M.ask(window, name, extra, on_answer, on_failure)
  local buffer = vim.api.nvim_win_get_buf(window)
  local client = M.client_of(buffer)
  if not client then
    local is_ours = vim.bo[buffer].filetype == "amdgpu"
    local advice = is_ours and "the server is not running; try :Gfxasm restart or :checkhealth gfxasm"
    return M.say(M.advice_if_missing() or advice or "if this buffer is AMDGPU assembly, :set filetype=amdgpu")
  end
  local argument = vim.tbl_extend("force", vim.lsp.util.make_position_params(window, client.offset_encoding), extra)
  argument.position = argument.position or nil
  local params = { command = "gfxasm." .. name, arguments = { argument } }
  client:request("workspace/executeCommand", params, function(failure, answer)
    if not failure then
      on_answer(answer ~= vim.NIL and answer or nil, client)
    elseif on_failure then
      on_failure(failure)
    else
      M.say(failure.message, vim.log.levels.ERROR)
    end
  end, buffer)
end

function M.restart()
  local clients = vim.lsp.get_clients({ name = "gfxasm" })
  for _, client in ipairs(clients) do
    client:stop(true)
  end
  vim.wait(stop_patience_ms, function()
    return #vim.lsp.get_clients({ name = "gfxasm" }) == 0
  end, 10)
  vim.lsp.enable("gfxasm")
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.bo[buffer].filetype == "amdgpu" then
      -- Setting it again is what starts a server.
      vim.bo[buffer].filetype = "amdgpu"
    end
  end
end

function M.show_log()
  vim.cmd.split(vim.fn.fnameescape(vim.lsp.log.get_filename()))
  vim.cmd.normal({ "G", bang = true })
end

return M
