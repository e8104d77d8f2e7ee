# Tests of the VS Code extension. The second packs it around the built server, and installs that.
set(run_script ${CMAKE_CURRENT_LIST_DIR}/vscode.sh)
add_test(NAME "the extension's grammar, snippets and choice of files" COMMAND ${run_script} test $<TARGET_FILE:gfxasm>)
add_test(NAME "a kernel is edited in VS Code" COMMAND ${run_script} test:editor $<TARGET_FILE:gfxasm> code-server chromium)
set_tests_properties("the extension's grammar, snippets and choice of files" PROPERTIES SKIP_RETURN_CODE 77)
# It is the longest test, so it starts first.
set_tests_properties("a kernel is edited in VS Code" PROPERTIES SKIP_RETURN_CODE 77 COST 100 TIMEOUT 900)
