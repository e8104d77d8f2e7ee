-- The plugin's public functions. It only shows what the server answers; see :help gfxasm.
local M = {}

---@type table<string, string>
local highlight_links = {
  GfxasmOpcode = "Statement",
  GfxasmReserved = "Comment",
  GfxasmField1 = "DiagnosticInfo",
  GfxasmField2 = "DiagnosticWarn",
  GfxasmField3 = "DiagnosticOk",
  GfxasmField4 = "DiagnosticHint",
  GfxasmField5 = "DiagnosticError",
  GfxasmPointed = "Visual",
  -- Semantic tokens cover Tree-sitter's colours, and by default these two would be plain.
  ["@lsp.type.variable.amdgpu"] = "@variable.builtin",
  ["@lsp.type.label.amdgpu"] = "@label",
}

--- Defines the file type, the highlight groups and :Gfxasm, and starts nothing.
function M.load()
  require("gfxasm.filetype").register()
  for group, link in pairs(highlight_links) do
    vim.api.nvim_set_hl(0, group, { link = link, default = true })
  end
  vim.api.nvim_create_autocmd("LspAttach", {
    group = vim.api.nvim_create_augroup("gfxasm", {}),
    callback = function(event)
      require("gfxasm.lenses").attach(event.buf, assert(vim.lsp.get_client_by_id(event.data.client_id)))
    end,
  })
  vim.api.nvim_create_user_command("Gfxasm", function(call)
    require("gfxasm.commands").run(call.fargs)
  end, {
    nargs = "*",
    desc = "Ask the AMDGPU assembly server; see :help :Gfxasm",
    complete = function(lead, line, column)
      return require("gfxasm.commands").complete(lead, line:sub(1, column))
    end,
  })
end

--- Turns everything on, for the buffers that are open already too.
---@param config? vim.lsp.Config merged into the server's configuration, as in `{ settings = { gfxasm = {...} } }`
function M.setup(config)
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.notify("gfxasm needs Neovim 0.11 or later", vim.log.levels.ERROR)
  end
  M.load()
  vim.lsp.config("gfxasm", config or {})
  vim.lsp.enable("gfxasm")
  require("gfxasm.filetype").detect_in_open_buffers()
end

--- For a status line: "gfx942 wave64", or "" if the server does not serve the buffer.
---@param buffer? integer the current one by default
---@return string
function M.status(buffer)
  buffer = type(buffer) == "number" and buffer or 0
  local status = vim.b[buffer].gfxasm_status
  return status and require("gfxasm.server").client_of(buffer) and status.text or ""
end

return M
