-- An installed plugin lies in PREFIX/share/gfxasm/nvim, and prefers the server that was installed with it.
local this_file = debug.getinfo(1, "S").source:sub(2)
local plugin_folder = vim.fs.dirname(vim.fs.dirname(vim.uv.fs_realpath(this_file) or this_file))
local prefix = plugin_folder:match("^(.*)/share/gfxasm/nvim$")
local is_beside = prefix and vim.fn.executable(prefix .. "/bin/gfxasm") == 1

---@type vim.lsp.Config
return {
  cmd = { is_beside and prefix .. "/bin/gfxasm" or "gfxasm", "lsp" },
  filetypes = { "amdgpu" },
  root_markers = { "gfxasm.toml", ".git" },
  capabilities = { experimental = { gfxasmStatus = true } },
  handlers = {
    ["gfxasm/status"] = function(_, status, context)
      require("gfxasm.target").take_status(status, context.client_id)
    end,
  },
  on_exit = function(exit_status, signal)
    vim.schedule(function()
      require("gfxasm.server").report_exit(exit_status, signal)
    end)
  end,
}
