add_layer(base)
add_layer(syntax USES base LIBRARIES tree_sitter_amdgpu)
add_layer(isa USES base)

file(GLOB_RECURSE isa_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/isa-db/data/* ${PROJECT_SOURCE_DIR}/isa-db/generated/*)
embed_files(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/isa_files.inc SOURCE isa/data_files.cpp
  ROOT ${PROJECT_SOURCE_DIR}/isa-db FILES ${isa_files})
