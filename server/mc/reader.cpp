#include "mc/reader.h"

#include <llvm/MC/MCParser/MCAsmParser.h>
#include <llvm/Support/SourceMgr.h>

#include <algorithm>

#include "base/strings.h"
#include "base/utf8.h"
#include "mc/include_file_system.h"
#include "mc/older_macros.h"
#include "program/assembly_order.h"

namespace gfxasm::mc {
namespace {

// After a bad token on the last line, LLVM's recovery passes over line ends, and spins if it runs out of them.
constexpr std::string_view spare_lines = "\n\n\n\n";

/// The text as LLVM should see it, with every offset kept.
std::unique_ptr<llvm::MemoryBuffer> prepared(std::string_view text, const std::string& name) {
  auto buffer = llvm::WritableMemoryBuffer::getNewUninitMemBuffer(text.size() + spare_lines.size(), name);
  char* const begin = buffer->getBufferStart();
  spare_lines.copy(begin + text.copy(begin, text.size()), spare_lines.size());
  if (text.starts_with(utf8_byte_order_mark)) std::fill_n(begin, utf8_byte_order_mark.size(), ' ');
  return buffer;
}

BufferKind kind_of_repetition(std::string_view directive) {
  if (equal_ignoring_case(directive, ".irp")) return BufferKind::Irp;
  return equal_ignoring_case(directive, ".irpc") ? BufferKind::Irpc : BufferKind::Rept;
}

}  // namespace

Reader::Reader(AssemblerRecords& records, llvm::SourceMgr& sources, const AssemblyJob& job,
               const IncludeReader& read_include)
    : records_(records),
      sources_(sources),
      read_include_(read_include),
      keeps_bare_words_(job.options.keeps_bare_words) {
  sources.setVirtualFileSystem(make_include_file_system([this](const std::string& name) { return open_file(name); }));
  sources.AddNewSourceBuffer(prepared(job.text, job.path), {});
  texts_.push_back(sources.getMemoryBuffer(1)->getBuffer());
  records.buffers.push_back({.source = 0});
}

std::unique_ptr<llvm::MemoryBuffer> Reader::open_file(const std::string& name) {
  Index written_in = buffer();
  while (records_.buffers[written_in].kind != BufferKind::File) {
    const Buffer& expansion = records_.buffers[written_in];
    written_in =
        expansion.kind == BufferKind::Macro ? records_.macros[expansion.source].name.buffer : expansion.call.buffer;
  }
  const bool is_binary = equal_ignoring_case(statement_name(), ".incbin");
  const Index including_file = records_.buffers[written_in].source;
  const auto [entry, is_new] = answers_.try_emplace({including_file, name, is_binary});
  if (is_new) entry->second = read_include_({name, including_file, is_binary});
  const IncludeAnswer& answer = entry->second;
  if (answer.file == no_index) {
    include_failure_ = answer.text;
    return nullptr;
  }
  included_bytes_ += answer.text.size();
  if (!is_new) reread_bytes_ += answer.text.size();
  last_file_opened_ = answer.file;
  return is_binary ? llvm::MemoryBuffer::getMemBufferCopy(answer.text, name) : prepared(answer.text, name);
}

bool Reader::holds(Index buffer, const char* pointer) const {
  return texts_[buffer].data() <= pointer && pointer <= texts_[buffer].data() + texts_[buffer].size();
}

void Reader::begin_statement(llvm::SMLoc place) {
  if (has_unrecorded_macro_) record_macro_definition();
  if (texts_.size() < sources_.getNumBuffers()) record_new_buffer();
  while (open_.size() > 1 && !holds(buffer(), place.getPointer())) open_.pop_back();
  statement_begin_ = place.getPointer() - text().data();
  include_failure_.clear();
}

void Reader::record_new_buffer() {
  const llvm::MemoryBuffer& memory = *sources_.getMemoryBuffer(texts_.size() + 1);
  Buffer record{.is_alternate = is_alternate_, .source = last_file_opened_, .call = statement()};
  if (memory.getBufferIdentifier() == "<instantiation>") {
    const llvm::MCAsmMacro* const macro = parser_->getContext().lookupMacro(statement_name());
    const auto recorded = macro == nullptr ? macros_by_body_.end() : macros_by_body_.find(macro->Body.data());
    record.kind = recorded != macros_by_body_.end() ? BufferKind::Macro : kind_of_repetition(statement_name());
    record.source = recorded != macros_by_body_.end() ? recorded->second : no_index;
    record.keeps_bare_words = keeps_bare_words_ && record.kind == BufferKind::Macro;
    record.expansion =
        TextRange::between(records_.expansions.size(), records_.expansions.size() + memory.getBufferSize());
    records_.expansions += memory.getBuffer();
  }
  open_.push_back(texts_.size());
  texts_.push_back(memory.getBuffer());
  records_.buffers.push_back(record);
}

void Reader::record_macro_definition() {
  has_unrecorded_macro_ = false;
  const TextRange name = word_from(text(), skip_blanks(text(), statement_begin_ + statement_name().size()));
  llvm::MCAsmMacro* const macro = parser_->getContext().lookupMacro(name.in(text()));
  if (macro == nullptr || macro->Name.data() != text().data() + name.begin || !holds(buffer(), macro->Body.data()))
    return;
  records_.macros.push_back({.name = {buffer(), name},
                             .body = TextRange::of(macro->Body, text()),
                             .parameters = {static_cast<Index>(records_.macro_parameters.size()),
                                            static_cast<Index>(macro->Parameters.size())}});
  for (const llvm::MCAsmMacroParameter& parameter : macro->Parameters) {
    TextRange default_value;
    if (!parameter.Value.empty()) {
      default_value = {TextRange::of(parameter.Value.front().getString(), text()).begin,
                       TextRange::of(parameter.Value.back().getString(), text()).end};
    }
    records_.macro_parameters.push_back(
        {TextRange::of(parameter.Name, text()), default_value, parameter.Required, parameter.Vararg});
  }
  if (keeps_bare_words_) shield_bare_words(*macro, parser_->getContext());
  macros_by_body_[macro->Body.data()] = records_.macros.size() - 1;
}

void Reader::finish() {
  if (has_unrecorded_macro_) record_macro_definition();
}

void Reader::clamp(Span& span) const {
  if (!span || records_.buffers[span.buffer].kind != BufferKind::File) return;
  const Offset size = texts_[span.buffer].size() - spare_lines.size();
  span.range = {std::min(span.range.begin, size), std::min(span.range.end, size)};
}

Span Reader::locate(llvm::SMLoc place) {
  const char* const pointer = place.getPointer();
  Index found = buffer();
  if (!holds(found, pointer)) {
    for (Index next = buffers_by_address_.size(); next < texts_.size(); ++next)
      buffers_by_address_[texts_[next].data()] = next;
    const auto after = buffers_by_address_.upper_bound(pointer);
    if (after == buffers_by_address_.begin() || !holds(std::prev(after)->second, pointer)) return {};
    found = std::prev(after)->second;
  }
  const size_t offset = pointer - texts_[found].data();
  return {found, TextRange::between(offset, offset)};
}

Span Reader::statement_around(Span point) const {
  return {point.buffer, statement_at(texts_[point.buffer], point.range.begin)};
}

size_t Reader::depth_of(BufferKind kind) const {
  return std::ranges::count(open_, kind, [&](Index open) { return records_.buffers[open].kind; });
}

bool Reader::can_seek() const {
  return holds(buffer(), parser_->getTok().getLoc().getPointer());
}

void Reader::seek(Offset offset) {
  llvm::AsmLexer& lexer = parser_->getLexer();
  lexer.setSkipSpace(true);
  lexer.setBuffer(text(), text().data() + offset);
  while (lexer.Lex().is(llvm::AsmToken::Comment)) {
  }
}

}  // namespace gfxasm::mc
