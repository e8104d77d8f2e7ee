-- The file type `amdgpu`: by name for its own endings, and by content for those that it shares.
local M = {}

local shared_endings = { "s", "S", "asm", "ASM", "inc", "INC", "isa", "rdna", "s.txt" }

---@param path string
---@param buffer? integer
---@return string?
local function by_content(path, buffer)
  if not buffer or not vim.api.nvim_buf_is_loaded(buffer) then
    return nil
  end
  local content = require("gfxasm.content")
  local lines = vim.api.nvim_buf_get_lines(buffer, 0, content.most_lines, false)
  return content.is_amdgpu(lines, vim.fs.dirname(path)) and "amdgpu" or nil
end

--- A new file has no content to go by until it is written.
---@param buffer integer
local function detect_when_written(buffer)
  vim.api.nvim_create_autocmd("BufWritePost", {
    buffer = buffer,
    callback = function(event)
      if vim.bo[buffer].filetype ~= "amdgpu" and by_content(event.match, buffer) then
        vim.bo[buffer].filetype = "amdgpu"
      end
      return vim.bo[buffer].filetype == "amdgpu"
    end,
  })
end

function M.register()
  local patterns, globs = {}, {}
  for _, ending in ipairs(shared_endings) do
    -- Unlike an `extension` entry, a pattern that gives nothing leaves the file to Neovim's own detection.
    patterns[".*%." .. vim.pesc(ending)] = { by_content, { priority = 10 } }
    table.insert(globs, "*." .. ending)
  end
  vim.filetype.add({ extension = { amdgcn = "amdgpu", amdgpu = "amdgpu" }, pattern = patterns })
  vim.api.nvim_create_autocmd("BufNewFile", {
    group = vim.api.nvim_create_augroup("gfxasm.filetype", {}),
    pattern = globs,
    callback = function(event)
      detect_when_written(event.buf)
    end,
  })
end

--- For buffers that were opened before the plugin was loaded.
function M.detect_in_open_buffers()
  for _, buffer in ipairs(vim.api.nvim_list_bufs()) do
    local is_file = vim.api.nvim_buf_is_loaded(buffer) and vim.bo[buffer].buftype == ""
    if is_file and (vim.bo[buffer].filetype == "amdgpu" or vim.filetype.match({ buf = buffer }) == "amdgpu") then
      vim.bo[buffer].filetype = "amdgpu"
    end
  end
end

return M
