find_package(doctest REQUIRED)
include(${doctest_DIR}/doctest.cmake)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(gfxasm_tests ${test_sources})
target_include_directories(gfxasm_tests PRIVATE .)
# The tests spend their time in the product and in LLVM's tools, so optimising them would only slow the build.
target_compile_options(gfxasm_tests PRIVATE -O0)
target_compile_definitions(gfxasm_tests PRIVATE DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "GFXASM_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";GFXASM_BIN_DIR=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\";LLVM_BIN_DIR=\"${LLVM_BIN_DIR}\"")
# doctest puts its own code wherever its header is first included, so that file stays out of the unit.
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_link_libraries(gfxasm_tests PRIVATE gfxasm_lsp doctest::doctest nlohmann_json::nlohmann_json)
target_link_libraries(gfxasm_tests PRIVATE gfxasm_syntax tree_sitter_amdgpu)
add_dependencies(gfxasm_tests gfxasm)
doctest_discover_tests(gfxasm_tests)

include(editors/Installed.cmake)
include(editors/VsCode.cmake)

add_subdirectory(bench)
add_subdirectory(fuzz)
