-- The line above each kernel that gives its registers and occupancy. Neovim shows code lenses only when asked to.
local M = {}

--- Neovim 0.11 does not keep them up to date by itself.
---@param buffer integer
local function refresh_on_changes(buffer)
  local function refresh()
    local client = require("gfxasm.server").client_of(buffer)
    if client then
      -- `codelens.refresh` would do nothing while an earlier request is open, and so leave its stale answer.
      local params = { textDocument = vim.lsp.util.make_text_document_params(buffer) }
      client:request("textDocument/codeLens", params, vim.lsp.codelens.on_codelens, buffer)
    end
  end
  local group = vim.api.nvim_create_augroup("gfxasm.lenses." .. buffer, {})
  local events = { "BufEnter", "BufWritePost", "InsertLeave", "TextChanged" }
  vim.api.nvim_create_autocmd(events, { group = group, buffer = buffer, callback = refresh })
  vim.api.nvim_create_autocmd("User", { group = group, pattern = "GfxasmStatus", callback = refresh })
  refresh()
end

---@param buffer integer
---@param client vim.lsp.Client
function M.attach(buffer, client)
  local has_lenses = client.name == "gfxasm" and client.server_capabilities.codeLensProvider
  if not has_lenses or vim.g.gfxasm_code_lenses == false then
    return
  elseif vim.lsp.codelens.enable then
    vim.lsp.codelens.enable(true, { bufnr = buffer })
  else
    refresh_on_changes(buffer)
  end
end

return M
