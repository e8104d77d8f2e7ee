file(GLOB fuzz_sources CONFIGURE_DEPENDS *_target.cpp properties.cpp)
target_sources(gfxasm_tests PRIVATE ${fuzz_sources})

# Only the preset `fuzz` can link it. The others list main.cpp, so that it is linted.
add_executable(gfxasm_fuzz EXCLUDE_FROM_ALL main.cpp)
target_include_directories(gfxasm_fuzz PRIVATE ..)
target_link_libraries(gfxasm_fuzz PRIVATE gfxasm_project gfxasm_syntax gfxasm_worker)
if(GFXASM_SANITIZERS MATCHES fuzzer)
  # These files stand alone, and their layers would bring in nearly all of the others.
  set(borrowed lint/registry.cpp lint/suppressions.cpp lsp/framing.cpp lsp/uri.cpp)
  list(TRANSFORM borrowed PREPEND ${PROJECT_SOURCE_DIR}/server/)
  target_sources(gfxasm_fuzz PRIVATE ${fuzz_sources} ${borrowed} ../support/scratch.cpp)
  target_link_options(gfxasm_fuzz PRIVATE -fsanitize=fuzzer)
endif()
