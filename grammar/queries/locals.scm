; Blocks are not nodes, so the file is the only scope.
(source_file) @local.scope

(label name: (identifier) @local.definition)
(assignment name: (identifier) @local.definition)
(macro_start name: (identifier) @local.definition)

[(identifier) (mnemonic)] @local.reference
