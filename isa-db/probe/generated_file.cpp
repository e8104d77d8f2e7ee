#include "probe/generated_file.h"

#include <algorithm>

#include "base/format.h"

namespace gfxasm::probe {

GeneratedFile start_file(std::string name, std::string_view subject) {
  return {std::move(name),
          formatted("# {}\n# Written by `./dev isa-db`: do not edit. docs/isa-database.md describes the format.\n",
                    subject)};
}

size_t Facts::add(const std::string& text, const isa::TargetSet& targets) {
  auto found = std::ranges::find(facts_, text, &Fact::text);
  if (found == facts_.end()) found = facts_.insert(found, {text, {}});
  found->targets.add(targets);
  all_.add(targets);
  return found - facts_.begin();
}

void RowCollector::add(std::string_view key, std::string_view name, std::string_view rest, const isa::Target& target) {
  auto& names = records_[std::string(key)];
  auto found = std::ranges::find(names, name, &std::pair<std::string, Facts>::first);
  if (found == names.end()) found = names.insert(found, {std::string(name), {}});
  isa::TargetSet targets;
  targets.add(target);
  found->second.add(std::string(rest), targets);
}

GeneratedFile RowCollector::file(std::string name, std::string_view subject) const {
  GeneratedFile result = start_file(std::move(name), subject);
  for (const auto& [key, names] : records_) {
    result.text += key + '\n';
    for (const auto& [row_name, facts] : names) {
      for (const Facts::Fact& fact : facts.facts()) {
        result.text += formatted("  {} {}{}\n", row_name, fact.targets.text(), fact.text);
      }
    }
  }
  return result;
}

}  // namespace gfxasm::probe
