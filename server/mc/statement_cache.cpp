#include "mc/statement_cache.h"

#include <algorithm>

#include "base/numeric_labels.h"
#include "mc/toolchain.h"

namespace gfxasm::mc {
namespace {

llvm::StringRef as_text(llvm::ArrayRef<std::int64_t> numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof numbers[0]};
}

}  // namespace

std::span<const StatementCache::Dependency> StatementCache::dependencies_of(Index shape) const {
  return std::span(dependencies_).subspan(shapes_[shape].first, shapes_[shape].count);
}

bool StatementCache::make_key(Index shape) {
  key_.assign(1, std::int64_t{run_.epoch} << 32 | shape);
  for (const Dependency& dependency : dependencies_of(shape)) {
    const std::optional<std::int64_t> value = run_.symbols.constant_value(dependency.symbol);
    if (!value) return false;
    key_.push_back(*value);
  }
  return true;
}

std::array<std::int64_t, 2> StatementCache::archive_prefix(Index shape) const {
  return {reinterpret_cast<std::intptr_t>(&run_.subtarget),
          std::int64_t{run_.job.options.wants_canonical_text} << 32 | shape};
}

std::optional<StatementCache::Outcome> StatementCache::find(Span statement, std::string_view text) {
  const std::optional<Outcome> outcome = find_in_run(statement, text);
  return outcome || !run_.toolchain.archive().is_open() ? outcome : find_in_archive(statement, text);
}

std::optional<StatementCache::Outcome> StatementCache::find_in_archive(Span statement, std::string_view text) {
  const StatementArchive& archive = run_.toolchain.archive();
  const StatementArchive::Shape* const shape = archive.find_shape(text);
  if (shape == nullptr) return std::nullopt;
  const auto prefix = archive_prefix(shape->number);
  key_.assign(prefix.begin(), prefix.end());
  llvm::SmallVector<Index, 16> symbols;
  for (const StatementArchive::Word& word : shape->words) {
    const std::optional<Index> symbol = run_.symbols.find(word.range.in(text));
    const std::optional<std::int64_t> value = symbol ? run_.symbols.constant_value(*symbol) : std::nullopt;
    if (!value) return std::nullopt;
    symbols.push_back(*symbol);
    key_.push_back(*value);
  }
  const StatementArchive::Entry* const entry = archive.find(as_text(key_));
  // Under other triples than HSA's, LLVM counts registers in state of its own.
  if (entry == nullptr || run_.job.options.triple != default_triple ||
      run_.symbols.register_count(RegisterFile::Vgpr) < entry->vgpr_count ||
      run_.symbols.register_count(RegisterFile::Sgpr) < entry->sgpr_count) {
    return std::nullopt;
  }
  const size_t first_use = run_.records.uses.size();
  for (size_t index = 0; index < symbols.size(); ++index) {
    const Span word{statement.buffer, shape->words[index].range.shifted(statement.range.begin)};
    if (shape->words[index].is_use) run_.symbols.add_use(symbols[index], word, UseRole::Expression);
  }
  const Outcome outcome{archive.copy_into(run_.records, *entry), entry->opcode};
  add_to_run(statement, text, first_use, outcome);
  return outcome;
}

std::optional<StatementCache::Outcome> StatementCache::find_in_run(Span statement, std::string_view text) {
  const auto shape = shapes_by_text_.find(llvm::CachedHashStringRef(text));
  if (shape == shapes_by_text_.end() || !make_key(shape->second)) return std::nullopt;
  const auto outcome = outcomes_.find(as_text(key_));
  if (outcome == outcomes_.end()) return std::nullopt;
  for (const Dependency& dependency : dependencies_of(shape->second)) {
    if (!dependency.is_use) continue;
    run_.symbols.add_use(dependency.symbol, {statement.buffer, dependency.range.shifted(statement.range.begin)},
                         UseRole::Expression);
  }
  return outcome->second;
}

bool StatementCache::find_dependencies(Span statement, std::string_view text, size_t first_use) {
  const std::span<const SymbolUse> uses = std::span(run_.records.uses).subspan(first_use);
  size_t uses_found = 0;
  for (Offset at = word_from(text, 0).end; at < text.size();) {
    const TextRange word = word_from(text, at);
    at = std::max(word.end, at + 1);
    // These can be parts of a symbol's name that are no word characters.
    if (word.empty() && (text[word.begin] == '"' || text[word.begin] == '?' || text[word.begin] == '@')) return false;
    if (word.empty()) continue;
    // `.` is the current address.
    if (word.in(text) == "." || is_numeric_label_reference(word.in(text)) || counts_registers(word.in(text)))
      return false;
    const auto use = std::ranges::find(uses, word.shifted(statement.range.begin),
                                       [](const SymbolUse& each) { return each.span.range; });
    // If LLVM had looked a word up as a symbol, there would be one of that name by now.
    const std::optional<Index> symbol = use != uses.end() ? use->symbol : run_.symbols.find(word.in(text));
    if (symbol) dependencies_.push_back({*symbol, word, use != uses.end()});
    uses_found += use != uses.end() ? 1 : 0;
  }
  // A use may be only a part of a word: LLVM reads `4n` as the two operands `4` and `n`.
  return uses_found == uses.size();
}

std::optional<Index> StatementCache::add_to_run(Span statement, std::string_view text, size_t first_use,
                                                Outcome outcome) {
  const llvm::CachedHashStringRef hashed(text);
  auto shape = shapes_by_text_.find(hashed);
  if (shape == shapes_by_text_.end()) {
    const Index first = dependencies_.size();
    if (!find_dependencies(statement, text, first_use)) {
      dependencies_.resize(first);
      return std::nullopt;
    }
    shape = shapes_by_text_.try_emplace(hashed, shapes_.size()).first;
    shapes_.push_back({first, static_cast<Index>(dependencies_.size() - first)});
  }
  if (!make_key(shape->second)) return std::nullopt;
  outcomes_.try_emplace(as_text(key_), outcome);
  return shape->second;
}

void StatementCache::add(Span statement, std::string_view text, size_t first_use, Outcome outcome) {
  const std::optional<Index> shape = add_to_run(statement, text, first_use, outcome);
  StatementArchive& archive = run_.toolchain.archive();
  if (!shape || !archive.is_open()) return;
  std::vector<StatementArchive::Word> words;
  words.reserve(shapes_[*shape].count);
  for (const Dependency& dependency : dependencies_of(*shape)) words.push_back({dependency.range, dependency.is_use});
  const StatementArchive::Shape* const archived = archive.add_shape(text, std::move(words));
  if (archived == nullptr) return;
  const auto prefix = archive_prefix(archived->number);
  key_.front() = prefix[1];
  key_.insert(key_.begin(), prefix[0]);
  archive.add(as_text(key_), run_.records, outcome.form, outcome.opcode);
}

}  // namespace gfxasm::mc
