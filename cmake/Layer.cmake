# Designated initialisers may leave out members that have defaults, which -Wextra would refuse.
set(GFXASM_WARNINGS -Wall -Wextra -Werror -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # g++ 12 reports overlapping copies inside std::string's operator+ that cannot happen (GCC bug 105329).
  list(APPEND GFXASM_WARNINGS -Wno-restrict)
endif()

# Makes the library `gfxasm_NAME` from the sources in server/NAME.
# USES names the layers that it may include, and what those use comes with them; a test holds the code to that.
# LIBRARIES names the outside libraries that it wraps.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;LIBRARIES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_library(gfxasm_${name} STATIC ${sources})
  target_include_directories(gfxasm_${name} PUBLIC ${PROJECT_SOURCE_DIR}/server)
  target_compile_options(gfxasm_${name} PRIVATE ${GFXASM_WARNINGS})
  list(TRANSFORM layer_USES PREPEND gfxasm_)
  target_link_libraries(gfxasm_${name} PUBLIC ${layer_USES} PRIVATE ${layer_LIBRARIES})
endfunction()
