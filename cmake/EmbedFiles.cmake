# Writes OUTPUT, a header that places the given files in the binary's read-only data and lists them in the array
# `embedded_files` by their paths below ROOT. The assembler copies the bytes, so a large file costs no compile time.
# SOURCE is the one source file that includes the header.
function(embed_files)
  cmake_parse_arguments(PARSE_ARGV 0 embed "" "OUTPUT;SOURCE;ROOT" "FILES")
  set(definitions "")
  set(rows "")
  set(index 0)
  foreach(file IN LISTS embed_FILES)
    file(RELATIVE_PATH name ${embed_ROOT} ${file})
    file(MD5 ${file} digest)
    set(symbol gfxasm_embedded_${index})
    # The digest is there for compiler caches, which do not look inside `.incbin`.
    string(APPEND definitions
      "asm(R\"(/* ${digest} */.pushsection .rodata\n${symbol}: .inc)\" R\"(bin \"${file}\"\n"
      "${symbol}_end: .popsection)\");\n"
      "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${symbol}[], ${symbol}_end[];\n")
    string(APPEND rows "    EmbeddedFile{\"${name}\", ${symbol}, ${symbol}_end},\n")
    math(EXPR index "${index} + 1")
  endforeach()
  file(WRITE ${embed_OUTPUT}.new "${definitions}constexpr std::array<EmbeddedFile, ${index}> embedded_files{\n${rows}};\n")
  file(COPY_FILE ${embed_OUTPUT}.new ${embed_OUTPUT} ONLY_IF_DIFFERENT)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${embed_FILES})
  get_filename_component(folder ${embed_OUTPUT} DIRECTORY)
  set_source_files_properties(${embed_SOURCE} PROPERTIES COMPILE_OPTIONS "-isystem;${folder}")
endfunction()
