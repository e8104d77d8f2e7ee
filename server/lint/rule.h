// A rule is one file in lint/rules/, and nothing else lies in that folder. `rules/some_mistake.cpp` defines
// `extern const Rule some_mistake` in `gfxasm::rules`, with the id "some-mistake"; the build finds it there.
// `explain`, the pages in docs/rules/ (`./dev docs`) and the tests of the examples all come from that definition.
#pragma once

#include <string_view>
#include <vector>

#include "base/severity.h"

namespace gfxasm {

struct Finding;
struct Inquiry;
struct Settings;
namespace flow {
class Flow;
}

/// A small file with the mistake and the same file without it. Tests require that `bad` draws the rule and no other,
/// that `good` draws nothing, and that each fix of `bad` assembles and removes its diagnostic.
struct RuleExample {
  /// Empty to name no target.
  std::string_view target = "gfx942";
  /// As in a `gfxasm:` comment, such as "wave=64 true16=required".
  std::string_view settings;
  std::string_view file_name = "kernel.s";
  /// Both are empty only if no short text can show the rule.
  std::string_view bad;
  std::string_view good;
};

/// In the prose, backquotes mark code and an empty line parts paragraphs.
struct Rule {
  std::string_view id;
  /// What it is reported as unless the settings say otherwise.
  Severity severity = Severity::Warning;
  /// One sentence that says what is reported.
  std::string_view summary;
  /// Why that is a mistake, and what to do about it.
  std::string_view why;
  RuleExample example;
  /// Null if the findings come from the assembler's faults (diagnose/) or from reading the settings.
  ///
  /// It runs on programs with errors too, and not at all if the rule is off. Its findings are given the rule's id, and
  /// the rule's severity unless theirs is milder, so it need set neither.
  std::vector<Finding> (*check)(Inquiry& inquiry, const Settings& settings) = nullptr;
  /// In place of `check`, for a rule that follows control flow.
  std::vector<Finding> (*check_flow)(Inquiry& inquiry, flow::Flow& flow, const Settings& settings) = nullptr;
  /// Takes the place of `severity` for the findings of `check`, if that depends on the settings.
  Severity (*severity_under)(const Settings& settings) = nullptr;
};

}  // namespace gfxasm
