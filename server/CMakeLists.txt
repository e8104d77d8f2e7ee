add_layer(base)
add_layer(syntax USES base LIBRARIES tree_sitter_amdgpu)
add_layer(isa USES base)
add_layer(program USES isa)
add_layer(mc USES program LIBRARIES llvm_mc)
add_layer(worker USES program)
add_layer(project USES isa LIBRARIES nlohmann_json::nlohmann_json)
add_layer(diagnose USES program)
add_layer(flow USES program)
add_layer(lint USES diagnose flow project)
list_rules(gfxasm_lint lint/rules)
# g++ 12 takes the clean-up of a nested aggregate, such as a Diagnostic's place, for a read before it is set.
target_compile_options(gfxasm_lint PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
add_layer(ide USES lint syntax)
add_layer(lsp USES ide worker LIBRARIES nlohmann_json::nlohmann_json Threads::Threads)
add_layer(cli USES ide worker LIBRARIES nlohmann_json::nlohmann_json CLI11::CLI11 Threads::Threads)

foreach(layer IN ITEMS gfxasm_cli gfxasm_lsp)
  target_compile_definitions(${layer} PRIVATE GFXASM_VERSION="${PROJECT_VERSION}")
endforeach()

add_executable(gfxasm main.cpp)
target_compile_options(gfxasm PRIVATE ${GFXASM_WARNINGS})
target_link_libraries(gfxasm PRIVATE gfxasm_cli gfxasm_lsp gfxasm_mc)
# LLVM's tables hold a few hundred thousand pointers, which a position-independent binary relocates at every start.
target_link_options(gfxasm PRIVATE $<IF:$<BOOL:${GFXASM_STATIC}>,-static,-no-pie> -static-libstdc++ -static-libgcc)
# LLVM's unused code for `~` names these, which in a static binary would load shared libraries. This way the linker does
# not warn of them while they are unused, and fails if that changes.
if(GFXASM_STATIC)
  target_link_options(gfxasm PRIVATE LINKER:--wrap=getpwnam_r,--wrap=getpwuid_r)
endif()

file(GLOB_RECURSE isa_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/isa-db/data/* ${PROJECT_SOURCE_DIR}/isa-db/generated/*)
embed_files(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/embedded/isa_files.inc SOURCE isa/data_files.cpp
  ROOT ${PROJECT_SOURCE_DIR}/isa-db FILES ${isa_files})
