-- :checkhealth gfxasm
local M = {}

local patience_ms = 10000

local function check_program()
  local advice = require("gfxasm.server").advice_if_missing()
  local command = vim.lsp.config.gfxasm.cmd
  if advice then
    return vim.health.error("The server is missing", advice)
  elseif type(command) ~= "table" then
    return vim.health.info("The server is started by a function, which is not checked")
  end
  local program = command[#command] == "lsp" and vim.list_slice(command, 1, #command - 1) or { command[1] }
  local version = vim.system(vim.list_extend(program, { "--version" }), { text = true }):wait(patience_ms)
  if version.code == 0 and vim.startswith(version.stdout, "gfxasm ") then
    vim.health.ok(("%s at %s"):format(vim.trim(version.stdout), vim.fn.exepath(command[1])))
  else
    vim.health.error(("%s does not answer --version as gfxasm does"):format(command[1]), vim.trim(version.stderr or ""))
  end
end

local function check_parser()
  local is_loaded, failure = vim.treesitter.language.add("amdgpu")
  if not is_loaded then
    return vim.health.warn(
      "No Tree-sitter parser: " .. failure,
      "Put the installed share/gfxasm/nvim on 'runtimepath'; the source folder has no compiled parser."
    )
  end
  local is_valid, query = pcall(vim.treesitter.query.get, "amdgpu", "highlights")
  if is_valid and query then
    vim.health.ok("The Tree-sitter parser and its queries load")
  else
    vim.health.error("The Tree-sitter queries do not load: " .. (query or "there are none"))
  end
  if not vim.treesitter.language.add("yaml") then
    vim.health.info("With a Tree-sitter parser for YAML, kernel metadata would be coloured too")
  end
end

local function check_buffers()
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    if vim.bo[buffer].filetype == "amdgpu" and vim.bo[buffer].buftype == "" then
      local name, status = vim.api.nvim_buf_get_name(buffer), require("gfxasm").status(buffer)
      if not require("gfxasm.server").client_of(buffer) then
        vim.health.warn(name .. ": no server", 'Call require("gfxasm").setup(), or run :Gfxasm restart.')
      elseif status == "no target" then
        vim.health.warn(name .. ": no target, so it is not checked", "Choose one with :Gfxasm target.")
      else
        vim.health.ok(name .. ": " .. (status == "" and "being checked" or status))
      end
    end
  end
end

function M.check()
  vim.health.start("gfxasm")
  if vim.fn.has("nvim-0.11") == 0 then
    return vim.health.error("gfxasm needs Neovim 0.11 or later")
  end
  check_program()
  check_parser()
  check_buffers()
end

return M
