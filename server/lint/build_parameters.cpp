#include "lint/build_parameters.h"

#include <algorithm>
#include <set>

#include "base/lexical.h"
#include "base/spelling.h"
#include "base/strings.h"
#include "diagnose/undefined_names.h"
#include "lint/conditional_text.h"
#include "program/assembly_order.h"
#include "program/lookup.h"
#include "project/discovery.h"

namespace gfxasm {
namespace {

constexpr size_t most_parameters = 100;

/// Calls `visit(before, after)` with the rest of the line on each side of every occurrence of the word.
template <typename Visitor>
void for_each_mention(const std::vector<SourcePtr>& files, std::string_view name, Visitor visit) {
  for (const SourcePtr& file : files) {
    const std::string_view text = file->text();
    for (size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
      if (word_around(text, at).size() != name.size()) continue;
      const TextRange line = file->line_range(file->line_of(at));
      visit(trimmed(TextRange::between(line.begin, at).in(text)),
            trimmed(TextRange::between(at + name.size(), line.end).in(text)));
    }
  }
}

bool is_in_capitals(std::string_view name) {
  return name.size() > 2 && lower_case(name) != name &&
         std::ranges::none_of(name, [](char letter) { return letter >= 'a' && letter <= 'z'; });
}

/// A name that nothing defines.
struct LackedName {
  const SymbolUse* first_use = nullptr;
  bool is_demanded = false;
  bool is_value = false;
  bool is_computed_with = false;
  size_t refusal_count = 0;
};

class ParameterSearch {
 public:
  ParameterSearch(const Program& program, const std::vector<BuildParameter>& known)
      : program_(program), known_(known), uses_(program) {
    for (const SymbolUse& use : program.uses) note_use(use);
    if (lacked_.empty()) return;
    for (const Fault& fault : program.faults) {
      if (fault.statement && fault.is_error()) note_fault(fault);
    }
  }

  std::vector<BuildParameter> parameters() {
    std::vector<const LackedName*> found;
    const std::set<std::string_view> in_doubt = names_in_doubt(program_, uses_);
    bool takes_numbers = computes_with(program_, known_);
    for (const auto& [symbol, name] : lacked_) {
      if (found.size() == most_parameters || in_doubt.contains(program_.symbol_name(symbol)) || !is_parameter(name))
        continue;
      found.push_back(&name);
      takes_numbers = takes_numbers || name.is_computed_with;
    }
    for (const auto& [symbol, name] : lacked_) {
      if (takes_numbers && name.is_value && found.size() < most_parameters && std::ranges::count(found, &name) == 0 &&
          !in_doubt.contains(program_.symbol_name(symbol)) &&
          !is_defined_in_text(program_, program_.symbol_name(symbol)))
        found.push_back(&name);
    }
    std::ranges::sort(found, {}, &LackedName::first_use);
    return described(found);
  }

 private:
  void note_use(const SymbolUse& use) {
    const Symbol& symbol = program_.symbols[use.symbol];
    const std::string_view name = program_.symbol_name(use.symbol);
    if (symbol.is_defined || symbol.is_declared || name.starts_with('.') || lower_case(name).starts_with("undef") ||
        !use.span || use.role == UseRole::Declaration) {
      return;
    }
    if (!statement_.contains(use.span)) statement_ = statement_around(program_, use.span);
    const std::string_view statement = program_.text(statement_);
    const bool is_address = contains(word_from(statement, 0).in(statement), "branch") || contains(statement, "@");
    if (is_address) return;
    LackedName& lacked = lacked_[use.symbol];
    if (lacked.first_use == nullptr) lacked.first_use = &use;
    if (use.role == UseRole::Test) return tests_.push_back(&use);
    lacked.is_value = true;
    if (!is_condition(statement)) lacked.is_computed_with = true;
  }

  void note_fault(const Fault& fault) {
    if (fault.kind == FaultKind::RequestedError) return note_guard(fault.statement);
    const std::string_view statement = program_.text(fault.statement);
    const bool steers = is_condition(statement) || equal_ignoring_case(statement.substr(0, 4), ".rep");
    for (const SymbolUse* const use : uses_.uses_in(fault.statement)) {
      for (LackedName* const lacked : lacked_behind(*use)) {
        ++lacked->refusal_count;
        lacked->is_demanded = lacked->is_demanded || steers;
      }
    }
  }

  /// An `.error` right under an `.ifndef`.
  void note_guard(Span error) {
    for (const SymbolUse* const test : tests_) {
      if (test->span.buffer != error.buffer || test->span.range.end > error.range.begin) continue;
      const std::string_view between = program_.text({error.buffer, {test->span.range.end, error.range.begin}});
      if (contains(between, ".if") || contains(between, ".endif")) continue;
      lacked_[test->symbol].is_demanded = true;
      guarded_.insert(test->symbol);
    }
  }

  /// The name of `use` if it is lacked, or else those that its definition rests on.
  const std::set<LackedName*>& lacked_behind(const SymbolUse& use, int depth = 0) {
    const auto [entry, is_new] = behind_.try_emplace({use.symbol, use.definition});
    std::set<LackedName*>& behind = entry->second;
    if (!is_new || use.state == UseState::Value || depth > 64) return behind;
    if (const auto lacked = lacked_.find(use.symbol); lacked != lacked_.end()) behind.insert(&lacked->second);
    if (use.definition == no_index) return behind;
    const SymbolDefinition& definition = program_.definitions[use.definition];
    if (definition.kind != DefinitionKind::Expression || !definition.span) return behind;
    for (const SymbolUse* const inner : uses_.uses_in(statement_around(program_, definition.span))) {
      const std::set<LackedName*>& more = lacked_behind(*inner, depth + 1);
      if (&more != &behind) behind.insert(more.begin(), more.end());
    }
    return behind;
  }

  /// Parameters come in families, such as `pad_h` and `pad_w`, so among several of them a likeness means nothing.
  bool is_near_defined_name(std::string_view name) const {
    if (known_.size() > 1) return false;
    NearestName nearest(name);
    for (const Symbol& symbol : program_.symbols) {
      const std::string_view other = program_.string(symbol.name);
      if (symbol.first_definition != no_index && std::ranges::count(known_, other, &BuildParameter::name) == 0)
        nearest.consider(other);
    }
    return nearest.best().has_value();
  }

  bool is_parameter(const LackedName& lacked) const {
    const Index symbol = lacked.first_use->symbol;
    if (guarded_.contains(symbol)) return true;
    const std::string_view name = program_.symbol_name(symbol);
    // What a fragment lacks is put down to its includer anyway, but its conditions must still go one way or the other.
    const bool is_needed = lacked.is_demanded || (!is_fragment(program_.files[0]->path()) && is_in_capitals(name) &&
                                                  lacked.refusal_count > 0 && needs_capitals_often());
    return is_needed && !is_near_defined_name(name) && !is_defined_in_text(program_, name);
  }

  bool needs_capitals_often() const {
    size_t count = 0;
    for (const auto& [symbol, lacked] : lacked_) {
      if (is_in_capitals(program_.symbol_name(symbol))) count += lacked.refusal_count;
      if (count > 1) return true;
    }
    return false;
  }

  std::vector<BuildParameter> described(const std::vector<const LackedName*>& names) const {
    Origins origins(program_);
    std::vector<BuildParameter> parameters;
    parameters.reserve(names.size());
    for (const LackedName* const lacked : names) {
      const std::string_view name = program_.symbol_name(lacked->first_use->symbol);
      parameters.push_back({std::string(name), origins.typed(lacked->first_use->span)});
    }
    return parameters;
  }

  const Program& program_;
  const std::vector<BuildParameter>& known_;
  UseIndex uses_;
  std::map<Index, LackedName> lacked_;
  std::vector<const SymbolUse*> tests_;
  /// That of the last use, since one long line may hold thousands.
  Span statement_;
  std::set<Index> guarded_;
  std::map<std::pair<Index, Index>, std::set<LackedName*>> behind_;
};

}  // namespace

bool computes_with(const Program& program, const std::vector<BuildParameter>& parameters) {
  return !parameters.empty() && std::ranges::any_of(program.uses, [&](const SymbolUse& use) {
    return use.role == UseRole::Expression &&
           std::ranges::count(parameters, program.symbol_name(use.symbol), &BuildParameter::name) > 0 &&
           !is_condition(program.text(statement_around(program, use.span)));
  });
}

std::vector<BuildParameter> missing_parameters(const Program& program, const std::vector<BuildParameter>& known) {
  // Text that was never read, or was masked, may define anything.
  const auto hides_text = [](const Fault& fault) {
    return fault.kind == FaultKind::Include || fault.kind == FaultKind::UnclosedBlock;
  };
  if (program.files != program.masked_files || std::ranges::any_of(program.faults, hides_text) ||
      std::ranges::all_of(program.symbols, &Symbol::is_defined))
    return {};
  return ParameterSearch(program, known).parameters();
}

std::vector<std::int64_t> values_to_try(const std::vector<SourcePtr>& files, std::string_view name) {
  std::set<std::int64_t, std::greater<>> compared;
  bool is_switch = false;
  for_each_mention(files, name, [&](std::string_view before, std::string_view after) {
    const size_t operator_size = std::min(after.find_first_not_of("=!<>"), after.size());
    const std::string_view comparison = after.substr(0, operator_size);
    const auto value = parse_integer(word_from(after, skip_blanks(after, operator_size)).in(after));
    if (value && !comparison.empty() && comparison != "=" && comparison != "<<" && comparison != ">>")
      compared.insert(*value);
    if (is_condition(before) && !contains(before, "def") && (after.empty() || after == ")")) is_switch = true;
  });
  std::vector<std::int64_t> values(compared.begin(), compared.end());
  for (const int fallback : {is_switch ? 0 : 1, is_switch ? 1 : 0}) {
    if (!compared.contains(fallback)) values.push_back(fallback);
  }
  return values;
}

bool is_defined_in_text(const Program& program, std::string_view name) {
  bool is_defined = false;
  for_each_mention(program.files, name, [&](std::string_view before, std::string_view after) {
    const std::string directive = lower_case(before);
    if (before.empty() ? after.starts_with(':') || (after.starts_with('=') && !after.starts_with("=="))
                       : directive == ".set" || directive == ".equ" || directive == ".equiv" || directive == ".macro") {
      is_defined = true;
    }
  });
  return is_defined;
}

}  // namespace gfxasm
