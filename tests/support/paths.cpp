#include "support/paths.h"

namespace gfxasm::test {

std::string source_path(const std::string& relative) {
  return GFXASM_SOURCE_DIR "/" + relative;
}

std::string built_program(const std::string& name) {
  return GFXASM_BIN_DIR "/" + name;
}

std::string llvm_program(const std::string& name) {
  return LLVM_BIN_DIR "/" + name;
}

}  // namespace gfxasm::test
