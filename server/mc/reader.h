#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/Support/SMLoc.h>

#include <map>
#include <string_view>
#include <tuple>
#include <vector>

#include "base/lexical.h"
#include "program/engine.h"

namespace llvm {
class MCAsmParser;
class MemoryBuffer;
class SourceMgr;
}  // namespace llvm

namespace gfxasm::mc {

/// Gives LLVM its text, follows it through files and expansions, and can move its lexer.
/// It fills in `buffers`, `macros` and `expansions`.
class Reader {
 public:
  Reader(AssemblerRecords& records, llvm::SourceMgr& sources, const AssemblyJob& job,
         const IncludeReader& read_include);
  void attach(llvm::MCAsmParser& parser) { parser_ = &parser; }

  /// Takes note that a statement starts at `place`, and of any buffer that the one before it opened.
  void begin_statement(llvm::SMLoc place);
  void note_macro_definition() { has_unrecorded_macro_ = true; }
  void set_alternate_macros(bool is_on) { is_alternate_ = is_on; }
  void finish();
  /// Cuts `span` down to the text of its buffer, without the line ends that were added to it.
  void clamp(Span& span) const;

  Index buffer() const { return open_.back(); }
  /// The current buffer's.
  std::string_view text() const { return texts_[buffer()]; }
  std::string_view text_of(Span span) const { return span.range.in(texts_[span.buffer]); }
  Offset statement_begin() const { return statement_begin_; }
  /// The first word of the current statement.
  std::string_view statement_name() const { return word_from(text(), statement_begin_).in(text()); }
  StatementExtent statement_extent() const { return scan_statement(text(), statement_begin_); }
  Span statement() const { return {buffer(), statement_extent().range}; }
  /// An empty span at `place`; without a buffer if it is in none.
  Span locate(llvm::SMLoc place);
  /// The statement on the line of `point`.
  Span statement_around(Span point) const;

  /// How many buffers are open, the main file included.
  size_t depth() const { return open_.size(); }
  size_t depth_of(BufferKind kind) const;
  bool is_in_macro() const { return depth_of(BufferKind::Macro) > 0; }
  std::uint64_t included_bytes() const { return included_bytes_; }
  /// Those of files that had been included before.
  std::uint64_t reread_bytes() const { return reread_bytes_; }
  /// Why the last `.include` or `.incbin` failed; empty if it did not.
  const std::string& include_failure() const { return include_failure_; }

  /// Makes the token at `offset` in the current buffer the lexer's current one.
  void seek(Offset offset);
  /// False if LLVM has read on past the end of the current buffer, so that `seek` would confuse it.
  bool can_seek() const;

 private:
  std::unique_ptr<llvm::MemoryBuffer> open_file(const std::string& name);
  void record_new_buffer();
  void record_macro_definition();
  bool holds(Index buffer, const char* pointer) const;

  AssemblerRecords& records_;
  llvm::SourceMgr& sources_;
  const IncludeReader& read_include_;
  bool keeps_bare_words_;
  llvm::MCAsmParser* parser_ = nullptr;
  std::vector<std::string_view> texts_;
  /// From the main file to the buffer being read.
  std::vector<Index> open_{0};
  /// Made only if some place lies in a buffer that has been left.
  std::map<const char*, Index> buffers_by_address_;
  llvm::DenseMap<const char*, Index> macros_by_body_;
  /// By including file, name, and whether it was for `.incbin`.
  std::map<std::tuple<Index, std::string, bool>, IncludeAnswer> answers_;
  std::uint64_t included_bytes_ = 0;
  std::uint64_t reread_bytes_ = 0;
  Offset statement_begin_ = 0;
  Index last_file_opened_ = 0;
  std::string include_failure_;
  bool has_unrecorded_macro_ = false;
  bool is_alternate_ = false;
};

}  // namespace gfxasm::mc
