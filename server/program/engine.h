// The contract between mc/, which runs LLVM, and worker/, which survives it. Neither knows the other.
//
// The engine counts statements in `Progress`. When it dies, the supervisor names the statement that it was on as a
// casualty of the next attempt, which reports a fault there, with its whole origin, and goes on without running it.
#pragma once

#include <array>
#include <atomic>
#include <functional>

#include "program/assembler.h"

namespace gfxasm {

/// It lives in memory that both processes share.
struct Progress {
  static constexpr std::uint64_t before_first_statement = 0;
  static constexpr std::uint64_t in_layout = ~std::uint64_t{0};
  static constexpr std::uint64_t after_layout = std::uint64_t{1} << 62;

  /// Counts from 1. After layout, each further piece of work has a number above `after_layout`, and a casualty there
  /// is passed over without a fault. For the disassembler, the byte offset plus 1.
  std::atomic<std::uint64_t> statement;
  /// Set by the parent. The engine then gives up, with an empty answer, and stays warm for the next job.
  std::atomic<bool> is_cancelled;
  /// Set by the parent. The engine then stops at the next statement, with a fault there.
  std::atomic<bool> is_out_of_time;
  /// Included, expanded and emitted so far, or about to be. The deadlines grow with it.
  std::atomic<std::uint64_t> bulk_bytes;
  /// The reason, if LLVM or the engine ended the process on purpose.
  std::array<char, 256> last_words;
  /// True if the last words name one of the limits.
  bool has_met_limit;
};

struct Casualty {
  /// A value of `Progress::statement`.
  std::uint64_t statement = 0;
  /// `Crash`, `Timeout` or `Limit`.
  FaultKind kind = FaultKind::Crash;
  std::string message;
  /// True if the engine should stop there, and not try to go on.
  bool is_final = false;
};

struct AssemblyJob {
  std::string path;
  std::string text;
  AssemblyOptions options;
  std::vector<Casualty> casualties;
};

struct DisassemblyJob {
  isa::Target target;
  std::vector<std::uint8_t> bytes;
  std::vector<Casualty> casualties;
};

struct IncludeQuery {
  std::string name;
  /// The file that holds the directive, as an index into `Program::files`.
  Index including_file = 0;
  /// True for `.incbin`.
  bool is_binary = false;
};

struct IncludeAnswer {
  /// In `Program::files`; `no_index` if the file cannot be had.
  Index file = no_index;
  /// Its content, or else the message for the user.
  std::string text;
};

using IncludeReader = std::function<IncludeAnswer(const IncludeQuery&)>;

/// Any call may crash, hang or exhaust memory.
class Engine {
 public:
  virtual ~Engine() = default;
  virtual AssemblerRecords assemble(const AssemblyJob& job, const IncludeReader& read_include) = 0;
  virtual std::vector<DecodedInstruction> disassemble(const DisassemblyJob& job) = 0;
};

}  // namespace gfxasm
