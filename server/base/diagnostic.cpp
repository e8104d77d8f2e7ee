#include "base/diagnostic.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace gfxasm {
namespace {

constexpr std::array<std::string_view, 4> severity_names{"error", "warning", "info", "hint"};

}  // namespace

std::string_view name_of(Severity severity) {
  return severity_names.at(static_cast<size_t>(severity));
}

std::optional<Severity> severity_named(std::string_view name) {
  const auto* const found = std::ranges::find(severity_names, name);
  if (found == severity_names.end()) return std::nullopt;
  return static_cast<Severity>(found - severity_names.begin());
}

Diagnostic unchecked_file(const SourcePtr& file, Severity severity, std::string rule, std::string message) {
  return {.place = {file, {}},
          .severity = severity,
          .rule = std::move(rule),
          .message = std::move(message),
          .leaves_code_unchecked = true};
}

void sort_diagnostics(std::vector<Diagnostic>& diagnostics) {
  std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& diagnostic) {
    return std::tie(diagnostic.place.file->path(), diagnostic.place.range.begin);
  });
}

}  // namespace gfxasm
