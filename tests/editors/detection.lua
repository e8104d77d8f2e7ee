-- Which files the installed plugin takes, when it is set up late and its server is missing.
local helpers = dofile(vim.fs.dirname(arg[0]) .. "/helpers.lua")

---@type table<string, string>
local ours = {
  ["empty.amdgcn"] = "",
  ["target.S"] = '#include "x.h"\n.amdgcn_target "amdgcn-amd-amdhsa--gfx942"',
  ["macros.inc"] = ".macro zero r\n  v_mov_b32 \\r, 0\n.endm",
  ["upper.asm"] = "\239\187\191/* é */ LOOP: V_ADD_F32 V0, V1, V2\r",
  ["comment.s"] = "; gfxasm: target=gfx942",
  ["late.s"] = (".set n, 1\n"):rep(5000) .. "s_endpgm // done",
  ["licensed.s"] = "/*\n * See https://example.org; or not\n */ s_waitcnt vmcnt(0)",
  ["url.s"] = "// a /* b\ns_nop 0",
  ["dump.isa"] = "k.o:\tfile format elf64-amdgpu",
  ["wrapper.s"] = '.include "inner.inc"',
  ["shouting.s"] = '.INCLUDE "inner.inc"',
  ["spill.inc"] = "scratch_load_dword v0, off, s2",
}

---@type table<string, string>
local foreign = {
  ["x86.s"] = ".macro m\n.endm\n  movl %eax, %ebx ; s_endpgm",
  ["arm.S"] = "  add v0.4s, v1.4s, v2.4s\n  v_add_u32 v0.4s, v1.4s",
  ["riscv.s"] = "s_endpgm: addi s0, s0, 1",
  ["nasm.asm"] = "global _start\n_start: mov eax, 1",
  ["quoted.s"] = '/*\ns_endpgm\n*/\n.ascii "v_mov_b32 v0, 0"',
  ["table.inc"] = "enum {\n  S_ENDPGM,\n  S_NOP = 1,\n};",
  ["loop.s"] = '.include "loop.s"\n.include "/dev/zero"',
  ["notes.txt"] = "s_endpgm",
}

---@param files table<string, string>
---@return table<string, string>
local function types_of(files)
  local types = {}
  for name, text in pairs(files) do
    local buffer = helpers.edit(name, vim.split(text, "\n"))
    types[name] = vim.bo[buffer].filetype
    vim.cmd.bwipeout()
  end
  return types
end

vim.fn.writefile({ "s_barrier" }, "inner.inc")
local without_plugin = types_of(foreign)
local early = helpers.edit("early.s", { "s_endpgm" })
vim.opt.rtp:append(arg[1] .. "/share/gfxasm/nvim")
require("gfxasm").setup({ cmd = { "no-such-gfxasm", "lsp" } })
helpers.assert_equal(vim.bo[early].filetype, "amdgpu")
helpers.await_message('cannot run "no-such-gfxasm"; put gfxasm on PATH')

helpers.assert_equal(types_of(foreign), without_plugin)
for name, filetype in pairs(types_of(ours)) do
  helpers.assert_equal({ name, filetype }, { name, "amdgpu" })
end
vim.o.modeline = true -- It is off for root.
helpers.assert_equal(types_of({ ["chosen.s"] = "s_endpgm\n// vim: ft=asm" }), { ["chosen.s"] = "asm" })

vim.cmd("silent edit new.s")
helpers.press("is_endpgm<Esc>:silent write<CR>")
helpers.assert_equal(vim.bo.filetype, "amdgpu")
vim.bo.filetype = "asm"
helpers.assert_equal({ vim.treesitter.highlighter.active[vim.api.nvim_get_current_buf()], vim.bo.define }, { nil, "" })

for _, name in ipairs({ "highlights", "injections", "locals" }) do
  assert(vim.treesitter.query.get("amdgpu", name), "there is no query " .. name)
end

-- Neovim has no parser for YAML, so another stands in to show which text it would get.
vim.treesitter.language.register("lua", "yaml")
local parser = vim.treesitter.get_string_parser(".amdgpu_metadata\n---\na: 1\n...\n.end_amdgpu_metadata\n", "amdgpu")
parser:parse(true)
local first, _, last = parser:children().lua:trees()[1]:root():range()
helpers.assert_equal({ first, last }, { 1, 4 })

vim.cmd("silent checkhealth gfxasm")
helpers.await_window("The server is missing")
