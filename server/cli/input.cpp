#include "cli/input.h"

#include <unistd.h>

#include <algorithm>

#include "project/file_settings.h"
#include "worker/supervised_assembler.h"

namespace gfxasm::cli {

Result<SourcePtr, FileReport> read_input(const std::string& path, const Invocation& invocation, const Files& files) {
  const std::string& name = path == "-" ? invocation.stdin_name : path;
  const auto file = path == "-" ? read_descriptor(STDIN_FILENO, name) : files.read(path);
  if (file) return *file;
  return FileReport{.path = name,
                    .diagnostics = {unchecked_file(make_source(name, ""), Severity::Error, "unreadable-file",
                                                   "cannot read this: " + file.error().reason)}};
}

OneFile::OneFile(const Invocation& invocation)
    : invocation_(invocation),
      assembler_(worker::make_supervised_assembler()),
      configs_(files_, invocation.config_path) {}

std::optional<Analysis> OneFile::check(const SourcePtr& file, Purpose purpose) {
  std::vector<Analysis> analyses = check_file(file, context(purpose));
  const Analysis& first = analyses[0];
  const auto is_rival = [&](const Analysis& other) {
    return other.target != first.target && commanded_symbols(other.settings) == commanded_symbols(first.settings);
  };
  if (std::ranges::any_of(analyses, is_rival)) return std::nullopt;
  return std::move(analyses[0]);
}

}  // namespace gfxasm::cli
