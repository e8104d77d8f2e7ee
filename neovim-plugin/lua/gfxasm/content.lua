-- Tells AMDGPU assembly from the other things that share its file names, without starting a server for them.
local M = {}

--- Generated kernels can start with thousands of lines of symbols.
M.most_lines = 20000
local most_columns = 300
local most_includes = 8

--- Lua patterns for the start of a statement, in lower case, that only AMDGPU assembly has.
local statements = {
  "^%.amdgcn[_.]",
  "^%.amdhsa_",
  "^%.amdgpu_",
  "^%.amd_amdgpu_",
  "^%.amd_kernel_code_t",
  "^%.hsa_code_object_",
  "^%.%a+%s.*%.amdgcn%.",
  "^%.%a+%s.*%.option%.machine_version_",
  "^s_endpgm%s*$",
  "^s_barrier%s*$",
  "^s_waitcnt%s+[%w.\\]",
  "^s_nop%s+[%w.\\]",
  "^s_cbranch_%w+%s+[%w_.\\]",
  "^%s*file format elf64%-amdgpu",
}

local prefixes =
  { s = true, v = true, ds = true, buffer = true, tbuffer = true, global = true, flat = true, scratch = true }
local first_operands = { "^[vsa]%d+%f[^%w_.]", "^v%d+%.[lh]", "^[vsa]%[", "^vcc", "^exec", "^m0", "^\\%w" }

---@param text string
---@param patterns string[]
---@return boolean
local function matches_any(text, patterns)
  for _, pattern in ipairs(patterns) do
    if text:find(pattern) then
      return true
    end
  end
  return false
end

--- ARM and RISC-V have a v0 and an s0 too, so it is the prefix and the type that mark an instruction.
---@param statement string
---@return boolean
local function is_typed_instruction(statement)
  local prefix, name, operands = statement:match("^(%l+)(_[%w_]+)%s+(.*)")
  local has_type = prefixes[prefix] and matches_any(name, { "_[biuf]%d+%f[^%w]", "_dword", "_bf16" })
  return has_type and matches_any(operands, first_operands) or false
end

--- The line without its comments, and whether a block comment goes on after it.
---@param line string
---@param is_in_comment boolean
---@return string, boolean
local function code_of(line, is_in_comment)
  if is_in_comment then
    line = "/*" .. line
  end
  local code = line:gsub("/%*.-%*/", " "):gsub("^(.-)//.*", "%1", 1)
  local opening = is_in_comment and not line:find("*/", 3, true) and 1 or code:match('^[^;"]-()/%*')
  return code:sub(1, (opening or 0) - 1):match("^[^;]*"), opening ~= nil
end

---@param lines string[]
---@return boolean is_amdgpu
---@return string[] includes what the lines that were read include
local function scan(lines)
  local includes, is_in_comment = {}, false
  for _, line in ipairs(lines) do
    if #line > most_columns then
      line = line:sub(1, most_columns) .. (line:find("*/", most_columns, true) and "*/" or "")
    end
    if line:find("^%s*[/*;#]+%s*gfxasm:") then
      return true, includes
    end
    local code
    code, is_in_comment = code_of(line, is_in_comment)
    local statement = code:lower():gsub("^%s*[%w_.$/-]+:", ""):match("^%s*(.*)")
    if matches_any(statement, statements) or is_typed_instruction(statement) then
      return true, includes
    end
    if vim.startswith(statement, ".include") then
      includes[#includes + 1] = code:match('"([^"]+)"')
    end
  end
  return false, includes
end

--- True if the lines, or a file that they include from `folder`, have a statement that only AMDGPU assembly has.
---@param lines string[]
---@param folder string
---@return boolean
function M.is_amdgpu(lines, folder)
  local is_found, includes = scan(lines)
  return is_found
    or vim.iter(includes):take(most_includes):any(function(name)
      local path = vim.fs.joinpath(folder, name)
      local is_file = vim.fn.getftype(vim.fn.resolve(path)) == "file" and vim.fn.filereadable(path) == 1
      return is_file and scan(vim.fn.readfile(path, "", M.most_lines))
    end)
end

return M
