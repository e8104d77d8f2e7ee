# Adds to TARGET a source that defines `all_rules()` from the names of the files in FOLDER (see server/lint/rule.h).
function(list_rules target folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*.cpp)
  set(declarations "")
  set(addresses "")
  foreach(file IN LISTS files)
    get_filename_component(name ${file} NAME_WE)
    string(APPEND declarations "extern const Rule ${name};\n")
    string(APPEND addresses "    &rules::${name},\n")
  endforeach()
  file(CONFIGURE OUTPUT rule_list.cpp @ONLY CONTENT [[
#include "lint/registry.h"

namespace gfxasm::rules {
@declarations@}

std::span<const gfxasm::Rule* const> gfxasm::all_rules() {
  static constexpr const Rule* list[]{
@addresses@  };
  return list;
}
]])
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/rule_list.cpp)
endfunction()
