# For projects that hold AMDGPU assembly; gfxasm's own build does not use it.
#
#   gfxasm_add_lint(<name>
#     SOURCES <file or folder>...
#     [TARGETS <chip>...] [INCLUDE_DIRECTORIES <folder>...] [DEFINITIONS <NAME=VALUE>...]
#     [CONFIG <gfxasm.toml>] [BASELINE <file>] [OPTIONS <option of gfxasm lint>...])
#
# Adds the target <name>, which runs `gfxasm lint` and is no part of `all`. Paths start from the current source folder.
# The program is GFXASM_EXECUTABLE. If it is not found, the project still configures and builds, and only <name> fails.
include_guard(GLOBAL)

function(gfxasm_add_lint name)
  cmake_parse_arguments(PARSE_ARGV 1 lint "" "CONFIG;BASELINE"
    "SOURCES;TARGETS;INCLUDE_DIRECTORIES;DEFINITIONS;OPTIONS")
  if(DEFINED lint_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gfxasm_add_lint: no keyword takes '${lint_UNPARSED_ARGUMENTS}'")
  endif()
  if(NOT DEFINED lint_SOURCES)
    message(FATAL_ERROR "gfxasm_add_lint: SOURCES must name a file or a folder")
  endif()

  find_program(GFXASM_EXECUTABLE gfxasm DOC "The linter for AMDGPU assembly")
  if(NOT GFXASM_EXECUTABLE)
    add_custom_target(${name}
      COMMAND "${CMAKE_COMMAND}" -E echo "gfxasm was not found: set GFXASM_EXECUTABLE, and configure again"
      COMMAND "${CMAKE_COMMAND}" -E false
      VERBATIM)
    return()
  endif()

  set(keywords TARGETS INCLUDE_DIRECTORIES DEFINITIONS CONFIG BASELINE)
  set(options --target -I -D --config --baseline)
  set(words "")
  foreach(keyword option IN ZIP_LISTS keywords options)
    foreach(value IN LISTS lint_${keyword})
      list(APPEND words ${option} "${value}")
    endforeach()
  endforeach()
  add_custom_target(${name}
    COMMAND "${GFXASM_EXECUTABLE}" lint ${words} ${lint_OPTIONS} -- ${lint_SOURCES}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Checking AMDGPU assembly"
    VERBATIM USES_TERMINAL)
endfunction()
