- id: gfxasm
  name: gfxasm
  description: Checks AMDGPU assembly with the gfxasm on PATH.
  # A file that is being committed is tracked, whatever .gitignore says of it.
  entry: gfxasm lint --force-exclude --no-gitignore
  language: system
  files: (?i)\.(s|asm|amdgcn|amdgpu|rdna|isa|s\.txt)$
  # gfxasm uses every processor itself, and one run reports a shared include once.
  require_serial: true
