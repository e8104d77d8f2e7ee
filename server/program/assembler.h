#pragma once

#include <map>
#include <stop_token>
#include <string>
#include <vector>

#include "base/files.h"
#include "base/result.h"
#include "program/program.h"

namespace gfxasm {

constexpr std::string_view default_triple = "amdgcn-amd-amdhsa";

struct AssemblyOptions {
  isa::Target target;
  std::string triple{default_triple};
  std::map<std::string, std::int64_t> defines;
  /// Those of `defines` to define first, in this order, which is then that of the object's symbols.
  std::vector<std::string> define_order;
  /// As `-mcumode`.
  bool has_cu_mode = false;
  /// 0 for LLVM's default.
  int code_object_version = 0;
  bool wants_canonical_text = false;
  bool wants_object = false;
  /// Reads `.altmacro` as older versions of LLVM do. `Assembler::assemble` tries that by itself where it may help.
  bool keeps_bare_words = false;
  /// Repeated statements are assembled once. Tests turn that off, to compare.
  bool reuses_statements = true;
};

struct AssemblyRequest {
  SourcePtr file;
  std::vector<std::string> include_folders;
  AssemblyOptions options;
};

struct DecodedInstruction {
  Offset offset_bytes = 0;
  Offset size_bytes = 0;
  /// Empty if the word there starts no instruction.
  std::string text;
};

/// One thread at a time may use an assembler.
class Assembler {
 public:
  virtual ~Assembler() = default;

  /// Bad assembly is no failure, even if it makes LLVM crash or hang: it gives a program with faults. This fails only
  /// if the assembler cannot run at all, or if `stop` is requested.
  virtual Result<Program> assemble(const AssemblyRequest& request, const Files& files, std::stop_token stop) = 0;

  /// The results cover all of `bytes`, whose count must be a multiple of 4.
  virtual Result<std::vector<DecodedInstruction>> disassemble(const isa::Target& target,
                                                              std::span<const std::uint8_t> bytes) = 0;
};

}  // namespace gfxasm
