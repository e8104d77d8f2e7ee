#include "mc/statement_archive.h"

#include <algorithm>

namespace gfxasm::mc {
namespace {

/// About 40 MB, and four times the different statements of the largest real kernel.
constexpr size_t most_entries = 80'000;
constexpr size_t longest_text_bytes = 512;

template <typename T>
void copy_slice(const std::vector<T>& from, Slice& slice, std::vector<T>& to) {
  const auto first = from.begin() + std::exchange(slice.first, to.size());
  to.insert(to.end(), first, first + slice.count);
}

Form copy_form(const AssemblerRecords& from, Form form, AssemblerRecords& to) {
  for (TextRange* const text : {&form.opcode, &form.mnemonic, &form.canonical})
    *text = text->empty() ? TextRange{} : to.add_string(text->in(from.strings));
  copy_slice(from.operands, form.operands, to.operands);
  copy_slice(from.accesses, form.accesses, to.accesses);
  copy_slice(from.values, form.values, to.values);
  return form;
}

}  // namespace

bool StatementArchive::is_full() const {
  return entries_.size() >= most_entries || shapes_.size() >= most_entries;
}

void StatementArchive::begin_run() {
  ++run_count_;
  if (!is_full()) return;
  shapes_ = decltype(shapes_)();
  entries_ = decltype(entries_)();
  parts_ = {};
}

const StatementArchive::Shape* StatementArchive::find_shape(std::string_view text) const {
  const auto found = shapes_.find(text);
  return found == shapes_.end() ? nullptr : &found->second;
}

const StatementArchive::Shape* StatementArchive::add_shape(std::string_view text, std::vector<Word> words) {
  if (is_full() || text.size() > longest_text_bytes) return nullptr;
  const auto [entry, is_new] = shapes_.try_emplace(text);
  if (!is_new) return entry->second.words == words ? &entry->second : nullptr;
  entry->second = {static_cast<Index>(shapes_.size()), std::move(words)};
  return &entry->second;
}

const StatementArchive::Entry* StatementArchive::find(llvm::StringRef key) const {
  const auto found = entries_.find(key);
  return found == entries_.end() ? nullptr : &found->second;
}

void StatementArchive::add(llvm::StringRef key, const AssemblerRecords& records, Index form, unsigned opcode) {
  const auto [place, is_new] = entries_.try_emplace(key);
  if (!is_new) return;
  Entry& entry = place->second;
  entry = {.form = copy_form(records, records.forms[form], parts_), .opcode = opcode};
  const auto count = [&](Register named) {
    if (named.file == RegisterFile::Vgpr) entry.vgpr_count = std::max(entry.vgpr_count, named.first + named.count);
    if (named.file == RegisterFile::Sgpr) entry.sgpr_count = std::max(entry.sgpr_count, named.first + named.count);
  };
  for (const Operand& operand : std::span(parts_.operands).subspan(entry.form.operands.first)) count(operand.registers);
  for (const RegisterAccess& access : std::span(parts_.accesses).subspan(entry.form.accesses.first))
    count(access.registers);
}

Index StatementArchive::copy_into(AssemblerRecords& records, const Entry& entry) const {
  records.forms.push_back(copy_form(parts_, entry.form, records));
  return records.forms.size() - 1;
}

}  // namespace gfxasm::mc
