// LLVM's parser, encoder and printer for one target, kept alive from line to line.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "isa/target.h"
#include "probe/line.h"
#include "probe/opcode.h"

namespace gfxasm::probe {

using SlotValue = std::variant<std::int64_t, Register>;

struct Encoded {
  const Opcode* opcode = nullptr;
  std::string bytes;
};

class Assembler {
 public:
  explicit Assembler(const isa::Target& target);
  Assembler(const Assembler&) = delete;
  Assembler& operator=(const Assembler&) = delete;
  ~Assembler();

  const isa::Target& target() const { return target_; }
  bool has_feature(std::string_view name) const;
  /// Equal for targets on which an opcode that both have takes the same operands and modifiers.
  std::string dialect() const;
  /// Equal for targets that take the same lines.
  std::string fingerprint() const;

  /// Nothing if LLVM refuses the line, or takes a word of it for an undefined symbol.
  std::optional<Encoded> encode(std::string_view line);
  /// The bytes, if the line assembles to an opcode of the family of `opcode`.
  std::optional<std::string> encode_as(const Opcode& opcode, const Line& line);
  /// Why the last line was refused.
  const std::string& error() const;
  /// The last line that assembled, as LLVM prints it.
  std::string printed() const;
  /// The value in a slot of the last line that assembled.
  std::int64_t integer_in(size_t slot) const;

  /// Runs a directive of the AMDGPU target, which may span lines, and returns the text that LLVM writes for it.
  std::optional<std::string> run_directive(std::string_view text);

  /// The name of the slot's register class, such as "VS_32". Empty if the target has no such registers.
  std::string_view class_name(const Opcode& opcode, size_t slot) const;
  int class_bits(const Opcode& opcode, size_t slot) const;
  std::string print(const Opcode& opcode, const std::vector<SlotValue>& values) const;

 private:
  struct State;
  isa::Target target_;
  std::unique_ptr<State> state_;
};

}  // namespace gfxasm::probe
