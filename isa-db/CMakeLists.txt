file(GLOB probe_sources CONFIGURE_DEPENDS probe/*.cpp)
add_executable(gfxasm_probe ${probe_sources})
target_include_directories(gfxasm_probe PRIVATE .)
# Nearly all of its time is spent inside LLVM.
target_compile_options(gfxasm_probe PRIVATE ${GFXASM_WARNINGS} -O1)
target_link_libraries(gfxasm_probe PRIVATE gfxasm_isa llvm_mc)

add_test(NAME "the generated ISA database is not stale"
  COMMAND gfxasm_probe check ${CMAKE_CURRENT_SOURCE_DIR}/generated)
# The cost makes CTest start this long test first.
set_tests_properties("the generated ISA database is not stale" PROPERTIES COST 100 TIMEOUT 900)
