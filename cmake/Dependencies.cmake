# Every library comes from the system; `./dev` lists the Debian packages.

find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(Threads REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
find_path(FMT_INCLUDE_DIR fmt/core.h REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)

# The major version is pinned: server/mc relies on how LLVM 22's parser calls its hooks.
find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config HINTS /usr/lib/llvm-22/bin)
function(ask_llvm_config variable)
  execute_process(COMMAND ${LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(${variable} "${answer}" PARENT_SCOPE)
endfunction()
if(LLVM_CONFIG)
  ask_llvm_config(LLVM_VERSION --version)
endif()
if(NOT LLVM_VERSION MATCHES "^22\\.")
  message(FATAL_ERROR
    "gfxasm needs LLVM 22 with its static libraries and the AMDGPU target. Install llvm-22-dev (Debian 12, or "
    "https://apt.llvm.org), or build LLVM 22 and put its llvm-config on PATH.")
endif()
ask_llvm_config(LLVM_INCLUDE_DIR --includedir)
ask_llvm_config(LLVM_BIN_DIR --bindir)
ask_llvm_config(llvm_archives --link-static --libfiles
  amdgpuasmparser amdgpudisassembler amdgpudesc amdgpuinfo mcparser)
separate_arguments(llvm_archives UNIX_COMMAND "${llvm_archives}")
find_library(ZLIB_ARCHIVE libz.a REQUIRED)
find_library(ZSTD_ARCHIVE libzstd.a REQUIRED)

add_library(llvm_mc INTERFACE)
target_include_directories(llvm_mc SYSTEM INTERFACE ${LLVM_INCLUDE_DIR})
target_link_libraries(llvm_mc INTERFACE ${llvm_archives} ${ZLIB_ARCHIVE} ${ZSTD_ARCHIVE} Threads::Threads)
target_link_options(llvm_mc INTERFACE LINKER:--gc-sections)
