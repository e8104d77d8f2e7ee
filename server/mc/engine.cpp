#include "mc/engine.h"

#include <llvm/Config/llvm-config.h>
#include <llvm/Support/ErrorHandling.h>

#include "mc/assembly.h"
#include "mc/disassembly.h"
#include "mc/run.h"
#include "mc/toolchain.h"

namespace gfxasm::mc {
namespace {

[[noreturn]] void die(void* shared, const char* reason, bool /*wants_crash_report*/) {
  end_process(*static_cast<Progress*>(shared), reason);
}

class LlvmEngine final : public Engine {
 public:
  explicit LlvmEngine(Progress& progress) : progress_(progress) {
    llvm::install_fatal_error_handler(die, &progress);
    llvm::install_bad_alloc_error_handler(
        [](void* shared, const char*, bool) { die(shared, "it runs out of memory", false); }, &progress);
    llvm::install_out_of_memory_new_handler();
  }

  AssemblerRecords assemble(const AssemblyJob& job, const IncludeReader& read_include) override {
    return mc::assemble(toolchain_, job, read_include, progress_);
  }

  std::vector<DecodedInstruction> disassemble(const DisassemblyJob& job) override {
    return mc::disassemble(toolchain_, job, progress_);
  }

 private:
  Progress& progress_;
  Toolchain toolchain_;
};

}  // namespace

std::unique_ptr<Engine> make_engine(Progress& progress) {
  return std::make_unique<LlvmEngine>(progress);
}

std::string_view llvm_version() {
  return LLVM_VERSION_STRING;
}

}  // namespace gfxasm::mc
