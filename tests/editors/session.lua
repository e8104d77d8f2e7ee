-- Works on a kernel in Neovim as a user would, with the plugin and the server installed under the first argument.
local helpers = dofile(vim.fs.dirname(arg[0]) .. "/helpers.lua")
local await, await_window, await_message = helpers.await, helpers.await_window, helpers.await_message
local assert_equal, go_to, press = helpers.assert_equal, helpers.go_to, helpers.press

vim.opt.rtp:append(arg[1] .. "/share/gfxasm/nvim")
require("gfxasm").setup()

vim.o.statusline = "%{v:lua.require'gfxasm'.status()}"
vim.fn.writefile({ "# Ours.", 'target = "gfx900"' }, "gfxasm.toml")
local prefix = "/* é😀 */ "
local kernel = helpers.edit("é +kernel.s", {
  ".macro clear first",
  "  v_mov_b32 v[\\first], 0",
  "  v_mov_b32 v[\\first+1], 0",
  ".endm",
  "start:",
  prefix .. "v_alignbit_b23 v5, v1, v2, v3 op_sel:[1,1]",
  "  v_add_f32 v4, -v5, s3",
  "  v_mac_f32 v6, v4, v5",
  "  clear 8",
  "  s_endpgm",
  ".size start, .Lend - start",
  ".Lend:",
})
local kernel_window = vim.api.nvim_get_current_win()

---@param rules string[]
---@return vim.Diagnostic[]
local function await_errors(rules)
  return await("the errors " .. vim.inspect(rules), function()
    local errors = vim.diagnostic.get(kernel, { severity = vim.diagnostic.severity.ERROR })
    local found = vim.tbl_map(function(each)
      return each.code
    end, errors)
    return vim.deep_equal(found, rules) and errors
  end)
end

---@param text string
local function await_status_line(text)
  await("the status line " .. text, function()
    return vim.api.nvim_eval_statusline(vim.o.statusline, { winid = kernel_window }).str == text
  end)
end

--- Has the next menu answered with the first item whose label holds `part`.
---@param part string
local function pick(part)
  function vim.ui.select(items, options, on_choice)
    on_choice((assert(
      vim.iter(items):find(function(item)
        return (options.format_item or tostring)(item):find(part, 1, true) ~= nil
      end),
      "no menu item has " .. part
    )))
  end
end

---@param command string
---@param part string
local function assert_page(command, part)
  vim.cmd(command)
  assert_equal(await_window(part), vim.api.nvim_get_current_win())
  press("q")
  assert_equal(vim.api.nvim_list_wins(), { kernel_window })
end

---@param buffer integer
---@return string[]
local function pointed_in(buffer)
  local texts = {}
  for _, mark in ipairs(vim.api.nvim_buf_get_extmarks(buffer, -1, 0, -1, { details = true })) do
    if mark[4].hl_group == "GfxasmPointed" then
      local text = vim.api.nvim_buf_get_text(buffer, mark[2], mark[3], mark[2], mark[4].end_col, {})[1]
      texts[#texts + 1] = text:match("%S.*%S")
    end
  end
  return texts
end

local function sees_colours()
  assert(vim.treesitter.highlighter.active[kernel], "Tree-sitter does not colour the kernel")
  vim.treesitter.get_parser(kernel):parse(true)
  for text, capture in pairs({
    [".macro"] = "keyword.function",
    ["clear first"] = "function.macro",
    ["\\first"] = "variable.parameter",
    ["start"] = "label",
    [".Lend"] = "label",
    ["é"] = "comment",
    ["v_add_f32"] = "function.builtin",
    ["s3"] = "variable.builtin",
    ["op_sel"] = "attribute",
    ["8"] = "number",
  }) do
    go_to(text)
    local captures = vim.tbl_filter(function(name)
      return name ~= "spell"
    end, vim.treesitter.get_captures_at_cursor())
    assert_equal({ text, captures[#captures] }, { text, capture })
  end
  go_to("clear 8")
  await("the semantic token of a macro", function()
    return ((vim.lsp.semantic_tokens.get_at_pos() or {})[1] or {}).type == "macro"
  end)
end

local function mends_a_mistake()
  local found = await_errors({ "unknown-instruction" })[1]
  assert_equal({ found.lnum, found.col, found.end_col }, { 5, #prefix, #prefix + #"v_alignbit_b23" })
  go_to("v_alignbit_b23")
  assert_page("Gfxasm explain", "unknown-instruction")
  pick("v_alignbit_b32")
  press("gra")
  await_errors({})
  assert_equal(vim.fn.getline(6), prefix .. "v_alignbit_b32 v5, v1, v2, v3 op_sel:[1,1]")
end

local function completes_a_modifier()
  go_to("v_add_f32")
  vim.o.completeopt = "menu"
  -- The answer comes while the keys are being read, so a mapping waits for it.
  vim.keymap.set("i", "<F2>", function()
    await("the completion", function()
      return vim.api.nvim_get_current_line():find("clamp$")
    end)
  end)
  press("A cla<C-x><C-o><F2><Esc>")
  assert_equal(vim.api.nvim_get_current_line(), "  v_add_f32 v4, -v5, s3 clamp")
end

local function reads_pages()
  go_to("v_alignbit")
  press("K")
  vim.api.nvim_win_close(await_window("05 18 ce d1 01 05 0e 04"), true)
  assert_page("Gfxasm", "gfxasm.toml:2")
  assert_page("Gfxasm probe", "Refused by")
  assert_page("Gfxasm explain vcc", "vcc")
  go_to("clear 8")
  assert_page("Gfxasm expand", "v_mov_b32 v[8+1], 0")
  assert_page("Gfxasm expand file", "s_endpgm")
  vim.cmd("Gfxasm explain v_add_f23")
  await_message("did you mean 'v_add_f32'")
  vim.cmd("Gfxasm porbe")
  await_message("there is no :Gfxasm porbe")
end

local function inspects()
  go_to("v_alignbit")
  vim.cmd("Gfxasm inspect")
  local window = await_window("05 18 ce d1 01 05 0e 04")
  local drawing = vim.api.nvim_win_get_buf(window)
  assert_equal(vim.api.nvim_get_current_win(), kernel_window)
  go_to("v3")
  assert_equal(pointed_in(drawing), { "1 0 0 0 0 0 0 1 1", "src2", "src2" })
  vim.api.nvim_set_current_win(window)
  go_to("  op_sel")
  assert_equal(pointed_in(kernel), { "op_sel:[1,1]" })

  vim.api.nvim_set_current_win(kernel_window)
  go_to("clear 8")
  await_window("v_mov_b32_e32 v8, 0")
  vim.api.nvim_set_current_win(window)
  press("]]")
  await_window("v_mov_b32_e32 v9, 0")
  vim.api.nvim_set_current_win(kernel_window)
  go_to("start")
  await_window("gives no instruction")
  vim.cmd("Gfxasm inspect")
  assert_equal({ vim.api.nvim_list_wins(), pointed_in(kernel) }, { { kernel_window }, {} })
end

local function switches_and_saves_the_target()
  await_status_line("gfx900 wave64")
  assert_equal(vim.fn.getcompletion("Gfxasm target gfx125", "cmdline"), { "gfx1250", "gfx1251" })
  pick("gfx1030 wave64")
  vim.cmd("Gfxasm target")
  await_status_line("gfx1030 wave64")
  go_to("v_mac_f32")
  await("an error on v_mac_f32", function()
    return #vim.diagnostic.get(kernel, { lnum = 7, severity = vim.diagnostic.severity.ERROR }) == 1
  end)
  vim.cmd("Gfxasm target auto")
  await_errors({})
  vim.cmd("Gfxasm target gfx906")
  await_status_line("gfx906 wave64")
  vim.cmd("silent write")
  vim.cmd("Gfxasm save")
  await_message("Saved gfx906 wave64")
  assert_equal(
    vim.fn.readfile("gfxasm.toml"),
    { "# Ours.", 'target = "gfx900"', "", "[[override]]", 'files = ["é +kernel.s"]', 'target = "gfx906"' }
  )
end

local function outlives_the_server()
  for _, child in ipairs(vim.api.nvim_get_proc_children(vim.fn.getpid())) do
    vim.uv.kill(child, "sigkill")
  end
  await_message("the server has died")
  await_status_line("")
  for _ = 1, 2 do
    vim.cmd("Gfxasm restart")
    await_status_line("gfx906 wave64")
  end
  assert_equal({ #vim.lsp.get_clients(), helpers.messages }, { 1, {} })
end

local function finds_help()
  for _, name in ipairs(vim.fn.getcompletion("Gfxasm ", "cmdline")) do
    vim.cmd.help(":Gfxasm-" .. name)
    assert(vim.api.nvim_get_current_line():find("^:Gfxasm " .. name), name .. " has no help")
  end
  vim.cmd("silent checkhealth gfxasm")
  local report = helpers.text_of(vim.api.nvim_win_get_buf(await_window("kernel.s: gfx906 wave64")))
  assert(report:find(arg[1] .. "/bin/gfxasm", 1, true) and not report:find("ERROR") and not report:find("WARN"), report)
  vim.cmd("tabclose | helpclose | Gfxasm log")
  assert_equal(vim.fn.expand("%:t"), "lsp.log")
  vim.cmd.close()
end

local function sees_register_pressure()
  local lines = { ".type k,@function", "k:", "v_mov_b32 v3, 0", "global_store_dword v[0:1], v3, off", "s_endpgm" }
  local buffer = helpers.edit("pressure.s", lines)
  ---@param part string
  local function await_lens(part)
    await("a lens with " .. part, function()
      vim.cmd.redraw()
      return vim.inspect(vim.api.nvim_buf_get_extmarks(buffer, -1, 0, -1, { details = true })):find(part, 1, true)
    end)
  end
  await_lens("4 VGPRs")
  go_to("v_mov")
  assert_page("Gfxasm free", "v[2:3]")
  assert_page("Gfxasm stats", "ccupancy")
  vim.cmd("silent %substitute/v3/v8/ | doautocmd TextChanged | silent write")
  await_lens("9 VGPRs")
end

local function chooses_an_includer()
  vim.fn.writefile({ "// gfxasm: target=gfx90a", '.include "part.inc"' }, "first.s")
  vim.fn.writefile({ "// gfxasm: target=gfx942", '.include "part.inc"' }, "second.s")
  helpers.edit("part.inc", { "s_nop 0" })
  await_status_line("gfx90a wave64")
  pick("second.s")
  vim.cmd("Gfxasm includer")
  await_message("checked through second.s")
  await_status_line("gfx942 wave64")
  pick("none")
  vim.cmd("Gfxasm includer")
  await_message("checked alone")
end

local function leaves_x86_alone()
  local buffer = helpers.edit("x86.s", { "main:", "  movl $0, %eax  # not s_endpgm", "  ret" })
  assert_equal({ vim.bo.filetype, require("gfxasm").status() }, { "asm", "" })
  assert_equal(vim.lsp.get_clients({ bufnr = buffer }), {})
  assert_equal({ vim.diagnostic.get(buffer), vim.treesitter.highlighter.active[buffer] }, { {} })
  vim.cmd("Gfxasm probe")
  await_message(":set filetype=amdgpu")
end

assert_equal({ vim.bo.filetype, vim.bo.commentstring }, { "amdgpu", "// %s" })
mends_a_mistake()
sees_colours()
completes_a_modifier()
reads_pages()
inspects()
switches_and_saves_the_target()
outlives_the_server()
finds_help()
sees_register_pressure()
chooses_an_includer()
leaves_x86_alone()

local exit_status
vim.lsp.config("gfxasm", {
  on_exit = function(status)
    exit_status = status
  end,
})
vim.cmd("Gfxasm restart")
await("the server", function()
  return vim.lsp.get_clients({ bufnr = kernel })[1]
end):stop()
assert_equal(
  await("the server to end", function()
    return exit_status
  end),
  0
)
