# What `cmake --install` and CPack put in place. docs/installing.md lists it.
include(GNUInstallDirs)

# The plugin finds the server from where it lies itself, so these two do not follow GNUInstallDirs.
set(data_folder share/gfxasm)
install(TARGETS gfxasm DESTINATION bin)
install(FILES ${PROJECT_SOURCE_DIR}/schema/gfxasm.schema.json DESTINATION ${data_folder})
install(FILES ${PROJECT_SOURCE_DIR}/cmake/GfxasmLint.cmake DESTINATION ${data_folder})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
add_custom_target(installed_files ALL)

# Installs what `gfxasm generate KIND` prints, as NAME in each of the further folders.
function(install_generated kind name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/generated.${kind})
  add_custom_command(OUTPUT ${output} COMMAND gfxasm generate ${kind} > ${output} DEPENDS gfxasm VERBATIM)
  target_sources(installed_files PRIVATE ${output})
  foreach(folder IN LISTS ARGN)
    install(FILES ${output} DESTINATION ${folder} RENAME ${name})
  endforeach()
endfunction()
install_generated(man gfxasm.1 ${CMAKE_INSTALL_MANDIR}/man1)
install_generated(bash gfxasm ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install_generated(fish gfxasm.fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Under /usr, Debian's zsh looks only in the second.
install_generated(zsh _gfxasm ${CMAKE_INSTALL_DATADIR}/zsh/site-functions ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)

include(Neovim.cmake)
include(Notices.cmake)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_FILE_NAME gfxasm-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The gfxasm project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Language server and linter for AMDGPU assembly")
set(CPACK_PACKAGE_DESCRIPTION "It knows gfx6 to gfx1251, and has LLVM's assembler built in.\nThe Neovim plugin is included.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
if(NOT GFXASM_STATIC)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)
