# The parser, with the runtime linked statically. src/parser.c is generated: see docs/grammar.md.
find_path(TREE_SITTER_INCLUDE_DIR tree_sitter/api.h REQUIRED)
find_library(TREE_SITTER_ARCHIVE libtree-sitter.a REQUIRED)

add_library(tree_sitter_amdgpu STATIC src/parser.c src/scanner.c)
set_target_properties(tree_sitter_amdgpu PROPERTIES UNITY_BUILD OFF)
target_include_directories(tree_sitter_amdgpu SYSTEM INTERFACE ${TREE_SITTER_INCLUDE_DIR})
target_link_libraries(tree_sitter_amdgpu INTERFACE ${TREE_SITTER_ARCHIVE})
set_source_files_properties(src/scanner.c PROPERTIES COMPILE_OPTIONS "-Wall;-Wextra;-Werror")

add_executable(gfxasm_parse_report test/parse_report.cpp)
target_compile_options(gfxasm_parse_report PRIVATE ${GFXASM_WARNINGS})
target_link_libraries(gfxasm_parse_report PRIVATE gfxasm_syntax)
