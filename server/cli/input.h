#pragma once

#include <memory>

#include "cli/report.h"

namespace gfxasm::cli {

/// The path, or the file that standard input holds. If it cannot be read, a report that says so.
Result<SourcePtr, FileReport> read_input(const std::string& path, const Invocation& invocation, const Files& files);

/// What a command that works on one file for one target needs to check it.
class OneFile {
 public:
  explicit OneFile(const Invocation& invocation);

  Result<SourcePtr, FileReport> read() const { return read_input(invocation_.arguments.at(0), invocation_, files_); }
  CheckContext context(Purpose purpose) { return {invocation_.settings, configs_, files_, *assembler_, purpose}; }

  /// Nothing if the file has several targets. Of build commands that differ in their symbols, the first counts.
  std::optional<Analysis> check(const SourcePtr& file, Purpose purpose);

 private:
  const Invocation& invocation_;
  std::unique_ptr<Assembler> assembler_;
  Files files_;
  Configs configs_;
};

}  // namespace gfxasm::cli
