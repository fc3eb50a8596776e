-- Passerby's language server, for Neovim 0.7 or later. Copy this to ~/.config/nvim/plugin/passerby.lua.
local client

vim.api.nvim_create_autocmd({ "BufRead", "BufNewFile" }, {
  pattern = "*.npc",
  callback = function(event)
    local options = vim.bo[event.buf]
    options.filetype = "npc"
    options.commentstring = "// %s"
    options.omnifunc = "v:lua.vim.lsp.omnifunc"
    local config = { name = "passerby", cmd = { "passerby", "lsp" } }
    if vim.lsp.start then
      vim.lsp.start(config, { bufnr = event.buf })
    else
      client = client or vim.lsp.start_client(config)
      vim.lsp.buf_attach_client(event.buf, client)
    end
  end,
})

-- The debugger, if nvim-dap is installed.
local has_dap, dap = pcall(require, "dap")
if has_dap then
  dap.adapters.passerby = { type = "executable", command = "passerby", args = { "dap" } }
  dap.configurations.npc = {
    { type = "passerby", request = "launch", name = "This file", program = "${file}" },
    { type = "passerby", request = "attach", name = "The running server" },
    {
      type = "passerby",
      request = "launch",
      name = "A recording",
      program = function()
        return vim.fn.input("Recording: ", "", "file")
      end,
    },
  }
end
