// Runs the user's own clang, amdclang or llvm-mc on copies of their files, in a temporary folder.
//
// A workspace decides the target, the symbols and the folders, so each of those is put in a form that the program
// cannot take for another option or for a response file. Nothing else from a workspace reaches its command line.
#pragma once

#include <optional>

#include "base/severity.h"
#include "program/assembler.h"

namespace gfxasm::own_assembler {

struct Job {
  /// The main file first. They are copied as they are here, saved or not.
  std::vector<SourcePtr> files;
  std::vector<std::string> include_folders;
  /// Of these, the target, triple, symbols, CU mode and code object version count.
  AssemblyOptions options;
  bool needs_preprocessor = false;
  /// Roughly how many instructions the files expand to; the deadline grows with it.
  size_t size = 0;
  std::stop_token stop;
};

/// A line of one of the job's files.
struct Place {
  Index file = 0;
  Offset offset = 0;
};

struct Remark {
  Severity severity = Severity::Error;
  std::string message;
  /// For a remark on a macro's expansion, the call. Nothing if it names no place in the job's files.
  std::optional<Place> place;
  /// The statement that it showed, if that is an expansion's.
  std::string expanded;
};

struct Verdict {
  /// False if the program has never heard of the target; then there is nothing else.
  bool knows_target = true;
  /// Empty if it refused the source; then there is an error among the remarks.
  std::string object;
  std::vector<Remark> remarks;
};

class Tool {
 public:
  /// A name on PATH, or a path.
  explicit Tool(const std::string& program);

  /// Without its folder.
  const std::string& name() const { return name_; }

  /// Fails, with a message that names the program, if that gave no verdict on the source.
  Result<Verdict> assemble(const Job& job);

 private:
  std::string program_;
  std::string name_;
  /// Found out at the first run, if the name does not tell.
  std::optional<bool> is_llvm_mc_;
};

}  // namespace gfxasm::own_assembler
