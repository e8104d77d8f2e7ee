#pragma once

#include "base/strings.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test {

/// Runs `gfxasm lint` in the folder, with one line for each diagnostic. Spaces part the arguments.
inline Outcome lint_in(const Scratch& folder, std::string_view arguments, const std::string& input = {}) {
  std::vector<std::string> command{built_program("gfxasm"), "lint", "--format", "short"};
  for (const std::string_view word : split(arguments, " ")) command.emplace_back(word);
  return run(command, {.input = input, .folder = folder.folder()});
}

}  // namespace gfxasm::test
