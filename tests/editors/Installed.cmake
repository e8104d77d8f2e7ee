# Tests of what `cmake --install` puts in place. The prefix has a space in it, as a user's may.
set(prefix "${CMAKE_CURRENT_BINARY_DIR}/installed tree")
add_test(NAME "the last installed tree is removed" COMMAND ${CMAKE_COMMAND} -E rm -rf ${prefix})
add_test(NAME "gfxasm installs" COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties("the last installed tree is removed" "gfxasm installs" PROPERTIES FIXTURES_SETUP installed)
set_tests_properties("gfxasm installs" PROPERTIES DEPENDS "the last installed tree is removed")

function(add_installed_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED installed SKIP_RETURN_CODE 77)
endfunction()

set(scripts ${CMAKE_CURRENT_LIST_DIR})
add_installed_test("the installed tree serves a shell" ${scripts}/installed.sh ${prefix} $<IF:$<BOOL:${GFXASM_STATIC}>,static,shared>)
add_installed_test("a kernel is edited in Neovim" ${scripts}/neovim.sh ${scripts}/session.lua ${prefix})
add_installed_test("Neovim takes only AMDGPU files" ${scripts}/neovim.sh ${scripts}/detection.lua ${prefix})
