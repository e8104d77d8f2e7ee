#pragma once

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "rules/lint_run.h"
#include "support/lsp_client.h"

namespace gfxasm::test {

/// A folder with no settings, in which the real binary is run.
struct LintedTree : Scratch {
  Json output_of(const std::string& command, const std::string& arguments) {
    std::vector<std::string> words{built_program("gfxasm"), command, "--format", "json"};
    for (const std::string_view word : split(arguments, " ")) words.emplace_back(word);
    const Outcome outcome = run(words, {.folder = folder()});
    status = outcome.status;
    return Json::parse(outcome.output);
  }

  /// "gfx942 wave64 code: guessed-target 3:operand-count", where a finding has its line and a notice has none.
  std::string lint(const std::string& arguments) {
    report = output_of("lint", arguments).at("files").at(0);
    std::string text = report["target"].is_null()
                           ? "none:"
                           : formatted("{} wave{} {}:", report["target"].get<std::string>(), report["wave"].get<int>(),
                                       report["targetSource"].get<std::string>());
    for (const Json& each : report["diagnostics"]) {
      text += each["severity"] == "info" ? " " : formatted(" {}:", each["line"].get<int>());
      text += each["rule"].get<std::string>();
    }
    return text;
  }

  std::string lint_text(const std::string& text, const std::string& name = "k.s") {
    write(name, text);
    return lint(name);
  }

  /// What the fix of the last report's diagnostic puts at the top of the file.
  std::string fix_of(size_t index) { return report["diagnostics"].at(index)["fixes"].at(0)["edits"][0]["text"]; }

  Json report;
  int status = 0;
};

}  // namespace gfxasm::test
