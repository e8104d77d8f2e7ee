-- The encoding inspector: a split that draws the bits of the instruction under the cursor.
local panel = require("gfxasm.panel")
local server = require("gfxasm.server")

local M = {}

local colours = vim.api.nvim_create_namespace("gfxasm.inspector")
local marks = vim.api.nvim_create_namespace("gfxasm.inspector.pointed")
local colour_count = 5
--- A word of 32 bits, at two columns for each, needs the first; half a word needs the second.
local wide_columns, narrow_columns = 68, 48

---@class gfxasm.Highlight
---@field line integer
---@field start integer
---@field end integer
---@field field integer counting from 0

---@class gfxasm.Inspection
---@field expansion integer
---@field expansionCount integer
---@field fields { kind: string, ranges: lsp.Range[] }[]
---@field drawing { lines: string[], highlights: gfxasm.Highlight[] }

---@class gfxasm.Inspector
---@field window integer
---@field buffer integer
---@field source_window integer the last window that showed AMDGPU assembly
---@field source_buffer? integer the buffer that `shown` is about
---@field line? integer the line that it is about
---@field expansion integer
---@field shown? gfxasm.Inspection
---@field encoding? string of the positions in `shown`
---@field question_count integer

---@type gfxasm.Inspector?
local open

---@param inspector gfxasm.Inspector
local function clear_marks(inspector)
  for _, buffer in ipairs({ inspector.buffer, inspector.source_buffer }) do
    if vim.api.nvim_buf_is_valid(buffer) then
      vim.api.nvim_buf_clear_namespace(buffer, marks, 0, -1)
    end
  end
end

---@param buffer integer
---@param namespace integer
---@param span gfxasm.Highlight
---@param group string
local function paint(buffer, namespace, span, group)
  local options = { end_col = span["end"], hl_group = group, strict = false }
  vim.api.nvim_buf_set_extmark(buffer, namespace, span.line, span.start, options)
end

--- Where a field comes from in the source, in bytes.
---@param inspector gfxasm.Inspector
---@param field integer counting from 0
---@return gfxasm.Highlight[]
local function sources_of(inspector, field)
  return vim.tbl_map(function(range)
    local line = range.start.line
    local text = vim.api.nvim_buf_get_lines(inspector.source_buffer, line, line + 1, false)[1] or ""
    return {
      line = line,
      start = vim.str_byteindex(text, inspector.encoding, range.start.character, false),
      ["end"] = vim.str_byteindex(text, inspector.encoding, range["end"].character, false),
    }
  end, inspector.shown.fields[field + 1].ranges)
end

--- The fields that the cursor points at, be it in the drawing or in the source.
---@param inspector gfxasm.Inspector
---@return table<integer, true>
local function pointed_fields(inspector)
  local row, column = unpack(vim.api.nvim_win_get_cursor(0))
  ---@param span gfxasm.Highlight
  local function holds_cursor(span)
    return span.line == row - 1 and span.start <= column and column < span["end"]
  end
  local current = vim.api.nvim_get_current_buf()
  local fields, on_line = {}, {}
  for _, span in ipairs(inspector.shown.drawing.highlights) do
    local spans = current == inspector.source_buffer and sources_of(inspector, span.field) or {}
    if current == inspector.buffer and span.line == row - 1 then
      spans = { span }
      table.insert(on_line, span.field)
    end
    fields[span.field] = vim.iter(spans):any(holds_cursor) or fields[span.field]
  end
  -- A row of the table is about one field from end to end.
  return #on_line == 1 and { [on_line[1]] = true } or fields
end

---@param inspector gfxasm.Inspector
local function mark_pointed(inspector)
  clear_marks(inspector)
  if not inspector.shown or not vim.api.nvim_buf_is_loaded(inspector.source_buffer) then
    return
  end
  local fields = pointed_fields(inspector)
  for _, span in ipairs(inspector.shown.drawing.highlights) do
    if fields[span.field] then
      paint(inspector.buffer, marks, span, "GfxasmPointed")
    end
  end
  for field in pairs(vim.api.nvim_get_current_buf() == inspector.buffer and fields or {}) do
    for _, span in ipairs(sources_of(inspector, field)) do
      paint(inspector.source_buffer, marks, span, "GfxasmPointed")
    end
  end
end

---@param inspector gfxasm.Inspector
---@param inspection? gfxasm.Inspection
---@param otherwise string
local function draw(inspector, inspection, otherwise)
  inspector.shown = inspection
  vim.api.nvim_buf_clear_namespace(inspector.buffer, colours, 0, -1)
  panel.fill(inspector.buffer, inspection and inspection.drawing.lines or vim.split(otherwise, "\n"))
  for _, span in ipairs(inspection and inspection.drawing.highlights or {}) do
    local group = ({ opcode = "GfxasmOpcode", reserved = "GfxasmReserved" })[inspection.fields[span.field + 1].kind]
    paint(inspector.buffer, colours, span, group or ("GfxasmField" .. span.field % colour_count + 1))
  end
  mark_pointed(inspector)
end

--- Asks about the source window's line. Only the answer to the last question is drawn.
---@param inspector gfxasm.Inspector
local function refresh(inspector)
  local window = inspector.source_window
  if not vim.api.nvim_win_is_valid(window) or not server.client_of(vim.api.nvim_win_get_buf(window)) then
    inspector.line = nil
    return draw(inspector, nil, "The server does not serve this buffer.")
  end
  local buffer, line = vim.api.nvim_win_get_buf(window), vim.api.nvim_win_get_cursor(window)[1]
  if buffer ~= inspector.source_buffer or line ~= inspector.line then
    clear_marks(inspector)
    inspector.source_buffer, inspector.line, inspector.expansion, inspector.shown = buffer, line, 0, nil
  end
  inspector.question_count = inspector.question_count + 1
  local question = inspector.question_count
  local argument = { expansion = inspector.expansion, width = vim.api.nvim_win_get_width(inspector.window) }
  server.ask(window, "inspect", argument, function(inspection, client)
    if open == inspector and question == inspector.question_count then
      inspector.encoding = client.offset_encoding
      draw(inspector, inspection, "This line gives no instruction.")
    end
  end, function(failure)
    if open == inspector and question == inspector.question_count then
      draw(inspector, nil, failure.message)
    end
  end)
end

---@param inspector gfxasm.Inspector
local function follow_cursor(inspector)
  local buffer = vim.api.nvim_get_current_buf()
  if server.client_of(buffer) then
    inspector.source_window = vim.api.nvim_get_current_win()
    if buffer ~= inspector.source_buffer or vim.fn.line(".") ~= inspector.line then
      return refresh(inspector)
    end
  end
  mark_pointed(inspector)
end

---@param inspector gfxasm.Inspector
local function listen(inspector)
  local group = vim.api.nvim_create_augroup("gfxasm.inspector", {})
  ---@param events string[]
  ---@param action fun(inspector: gfxasm.Inspector)
  ---@param pattern? string
  local function on(events, action, pattern)
    local function callback()
      action(inspector)
    end
    vim.api.nvim_create_autocmd(events, { group = group, pattern = pattern, callback = callback })
  end
  on({ "CursorMoved", "CursorMovedI", "BufEnter" }, follow_cursor)
  on({ "TextChanged", "TextChangedI", "WinResized", "DiagnosticChanged" }, refresh)
  on({ "User" }, refresh, "GfxasmStatus")
  vim.api.nvim_create_autocmd("BufWinLeave", {
    group = group,
    buffer = inspector.buffer,
    callback = function()
      clear_marks(inspector)
      open = nil
      vim.api.nvim_del_augroup_by_id(group)
    end,
  })
end

---@param inspector gfxasm.Inspector
local function map_keys(inspector)
  for key, step in pairs({ ["]]"] = 1, ["[["] = -1 }) do
    vim.keymap.set("n", key, function()
      if inspector.shown then
        inspector.expansion = (inspector.shown.expansion + step * vim.v.count1) % inspector.shown.expansionCount
        refresh(inspector)
      end
    end, { buffer = inspector.buffer, desc = "Go through the instructions that the line gives" })
  end
end

--- Opens the inspector beside `source_window`, or closes it if it is open.
---@param source_window integer
function M.toggle(source_window)
  if open then
    return vim.api.nvim_buf_delete(open.buffer, { force = true })
  end
  local room = vim.api.nvim_win_get_width(source_window)
  local width = room >= 2 * wide_columns and wide_columns or narrow_columns
  local layout = room >= 2 * narrow_columns and { split = "right", width = width } or { split = "below" }
  local window, buffer = panel.open("inspector", vim.tbl_extend("error", layout, { style = "minimal" }))
  vim.wo[window][0].wrap = false
  vim.wo[window][0].winfixwidth = true
  vim.bo[buffer].filetype = "gfxasm-inspector"
  open = { window = window, buffer = buffer, source_window = source_window, expansion = 0, question_count = 0 }
  listen(open)
  map_keys(open)
  refresh(open)
end

return M
