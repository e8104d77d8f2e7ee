cmake_minimum_required(VERSION 3.25)
project(gfxasm VERSION 0.1.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Each library is compiled as one unit, which takes less than half the time of compiling its files one by one. So two
# files of one library cannot give one name to different things, even in an unnamed namespace.
option(CMAKE_UNITY_BUILD "Compile each library as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

set(GFXASM_SANITIZERS "" CACHE STRING "The value of -fsanitize=, or empty")
if(GFXASM_SANITIZERS)
  add_compile_options(-fsanitize=${GFXASM_SANITIZERS} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${GFXASM_SANITIZERS})
endif()

include(CMakeDependentOption)
cmake_dependent_option(GFXASM_STATIC "Link the C library in too, so that the binary runs on older systems" ON
  "NOT GFXASM_SANITIZERS" OFF)

include(cmake/Dependencies.cmake)
include(cmake/Layer.cmake)
include(cmake/EmbedFiles.cmake)
include(cmake/Rules.cmake)

add_subdirectory(grammar)
add_subdirectory(server)
add_subdirectory(packaging)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(isa-db)
  add_subdirectory(tests)
endif()
