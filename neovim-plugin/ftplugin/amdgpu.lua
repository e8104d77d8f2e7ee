if vim.b.did_ftplugin then
  return
end
vim.b.did_ftplugin = 1

vim.bo.commentstring = "// %s"
vim.bo.comments = "s1:/*,mb:*,ex:*/,://,:;"
vim.bo.include = [[^\s*[.#]\s*include\>]]
vim.bo.define = [[^\s*\.\%(macro\|set\|equ\|equiv\)\>]]
vim.b.match_words = table.concat({
  [[\.macro\>:\.exitm\>:\.endm\%(acro\)\=\>]],
  [[\.if\w*\>:\.else\%(if\)\=\>:\.endif\>]],
  [[\.\%(rept\=\|irpc\=\)\>:\.endr\>]],
  [[\.amdhsa_kernel\>:\.end_amdhsa_kernel\>]],
  [[\.amdgpu_metadata\>:\.end_amdgpu_metadata\>]],
}, ",")
vim.b.undo_ftplugin = "setlocal commentstring< comments< include< define< | unlet! b:match_words"

-- A checkout has no compiled parser, and the server's semantic tokens then colour the text alone.
if vim.treesitter.language.add("amdgpu") then
  vim.treesitter.start(0, "amdgpu")
  vim.b.undo_ftplugin = vim.b.undo_ftplugin .. " | call v:lua.vim.treesitter.stop()"
end

require("gfxasm.server").warn_if_missing()
