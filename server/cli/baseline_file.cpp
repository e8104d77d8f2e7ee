#include "cli/baseline_file.h"

#include <nlohmann/json.hpp>

#include "base/format.h"
#include "cli/terminal.h"

namespace gfxasm::cli {
namespace {

constexpr int baseline_version = 1;

std::optional<BaselineEntry> baseline_entry_from(const nlohmann::json& json) {
  for (const char* const key : {"path", "rule", "code", "marked"}) {
    if (!json.contains(key) || !json[key].is_string()) return std::nullopt;
  }
  if (!json.contains("count") || !json["count"].is_number_unsigned()) return std::nullopt;
  return BaselineEntry{{json["path"], json["rule"], json["code"], json["marked"]}, json["count"]};
}

}  // namespace

Result<BaselineEntries> parse_baseline(const SourceFile& file) {
  const auto refusal = [&](std::string_view cause) {
    return Error{formatted("cannot use the baseline '{}': {}", file.path(), cause)};
  };
  // `Json` copies its members as it grows, and a copy of deeply nested lists would overflow the stack.
  nlohmann::json json;
  try {
    json = nlohmann::json::parse(file.text());
  } catch (const Json::parse_error& error) {
    const size_t offset = std::min(error.byte - 1, file.text().size());
    return refusal(formatted("line {} is not valid JSON", file.line_of(offset) + 1));
  } catch (const Json::out_of_range&) {
    return refusal("it holds a number that is too large");
  }
  if (json.contains("version") && json["version"].is_number() && json["version"] != baseline_version) {
    return refusal(
        formatted("it has version {}, and this gfxasm reads version {}", json["version"].dump(), baseline_version));
  }
  if (!json.contains("version") || !json["version"].is_number() || !json["findings"].is_array())
    return refusal("it needs a number in 'version' and a list in 'findings', as --write-baseline writes them");
  BaselineEntries entries;
  size_t number = 0;
  for (const nlohmann::json& item : json["findings"]) {
    ++number;
    const std::optional<BaselineEntry> entry = baseline_entry_from(item);
    if (!entry) {
      return refusal(
          formatted("finding {} needs text in 'path', 'rule', 'code' and 'marked', and a whole 'count'", number));
    }
    entries.try_emplace(entry->fingerprint.key(), *entry);
  }
  return entries;
}

std::string format_baseline(const BaselineEntries& entries) {
  Json findings = Json::array();
  for (const auto& [key, entry] : entries) {
    const auto& [path, rule, code, marked] = entry.fingerprint;
    findings.push_back({{"path", path}, {"rule", rule}, {"code", code}, {"marked", marked}, {"count", entry.count}});
  }
  return Json{{"version", baseline_version}, {"findings", std::move(findings)}}.dump(2) + "\n";
}

}  // namespace gfxasm::cli
