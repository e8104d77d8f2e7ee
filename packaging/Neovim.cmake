# The complete plugin: its sources, the grammar's queries, the compiled parser and the help's tags.
set(plugin_source ${PROJECT_SOURCE_DIR}/neovim-plugin)
set(plugin_folder ${data_folder}/nvim)
install(DIRECTORY ${plugin_source}/ DESTINATION ${plugin_folder})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/grammar/queries/ DESTINATION ${plugin_folder}/queries/amdgpu)

add_library(neovim_parser MODULE ${PROJECT_SOURCE_DIR}/grammar/src/parser.c ${PROJECT_SOURCE_DIR}/grammar/src/scanner.c)
set_target_properties(neovim_parser PROPERTIES PREFIX "" OUTPUT_NAME amdgpu UNITY_BUILD OFF)
# Neovim could not load a library that needs a sanitizer's runtime.
target_compile_options(neovim_parser PRIVATE -fno-sanitize=all)
target_link_options(neovim_parser PRIVATE -fno-sanitize=all)
install(TARGETS neovim_parser DESTINATION ${plugin_folder}/parser)
add_dependencies(installed_files neovim_parser)

# As :helptags would write them, so that building needs no Neovim.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${plugin_source}/doc/gfxasm.txt)
file(READ ${plugin_source}/doc/gfxasm.txt help)
string(REGEX MATCHALL "\\*[-A-Za-z0-9_.:()]+\\*" tags "${help}")
list(TRANSFORM tags REPLACE "^\\*(.+)\\*$" "\\1\tgfxasm.txt\t/*\\1*\n")
list(SORT tags)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/tags ${tags})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/tags DESTINATION ${plugin_folder}/doc)
