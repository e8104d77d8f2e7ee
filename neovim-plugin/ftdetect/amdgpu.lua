require("gfxasm.filetype").register()
