# The licence notices of what is linked in, gathered in the build folder's `licenses`, from which the .vsix takes them
# too. Each is the file that Debian ships with the very library that was linked.
set(notices ${PROJECT_BINARY_DIR}/licenses)
file(MAKE_DIRECTORY ${notices})
configure_file(NOTICES.md ${notices}/NOTICES.md COPYONLY)

function(gather_notice name path)
  if(EXISTS ${path})
    configure_file(${path} ${notices}/${name}.txt COPYONLY)
  else()
    message(STATUS "There is no ${path}; put the notice in ${notices}/${name}.txt before you pass a package on")
  endif()
endfunction()

foreach(package IN ITEMS llvm-22-dev libtree-sitter-dev nlohmann-json3-dev libasio-dev libcli11-dev libtomlplusplus-dev
    libfmt-dev zlib1g-dev libzstd-dev libc6-dev libstdc++6)
  string(REGEX REPLACE "-dev$" "" name ${package})
  gather_notice(${name} /usr/share/doc/${package}/copyright)
endforeach()
# Those files refer to these.
foreach(licence IN ITEMS Apache-2.0 GPL-3 LGPL-2.1)
  gather_notice(${licence} /usr/share/common-licenses/${licence})
endforeach()

install(DIRECTORY ${notices} TYPE DOC)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE TYPE DOC RENAME copyright)
