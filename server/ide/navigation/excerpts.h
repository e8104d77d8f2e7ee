// ide/navigation/ finds what a name stands for and where else it stands. It joins what the assembler ran, which sees
// through macros, with what is written, which also covers inactive branches and macros that nobody calls.
#pragma once

#include <map>
#include <memory>

#include "syntax/tokens.h"

namespace gfxasm::navigation {

/// The syntax of a part of a file. Its functions take and give offsets in the file.
struct Excerpt {
  const syntax::Document& document;
  /// Where the document's text starts in the file.
  Offset base = 0;

  TextRange in_file(TextRange range) const { return range.shifted(base); }
  std::optional<syntax::Token> token_at(Offset offset) const;
  /// Where the statement that holds `offset` starts, after any label.
  Offset statement_begin(Offset offset) const;
  const syntax::Block* block_at(Offset offset) const { return document.blocks().at(offset - base); }
  std::optional<TextRange> parameter_named(Offset offset, std::string_view name) const;
  std::string comment_at(Offset offset) const;
};

/// Parses only the parts of a file that are asked about, since a long kernel takes half a second as a whole. A part is
/// a statement or an outermost macro, repetition or metadata block, with the comments above it.
class Excerpts {
 public:
  explicit Excerpts(SourcePtr file);

  const SourcePtr& file() const { return file_; }
  /// False in blank lines and in the comments between parts.
  bool may_be_code(Offset offset) const { return parts_[index_at(offset)].code.touches(offset); }
  /// From the first token of the part at `offset` to its last.
  TextRange code_at(Offset offset) const { return parts_[index_at(offset)].code; }
  bool is_lone_statement(Offset offset) const { return !parts_[index_at(offset)].is_block; }
  Excerpt at(Offset offset);

 private:
  struct Part {
    TextRange range;
    TextRange code;
    bool is_block = false;
  };

  size_t index_at(Offset offset) const;

  SourcePtr file_;
  /// In order, without gaps, and never none.
  std::vector<Part> parts_;
  std::map<size_t, syntax::Document> documents_;
};

/// Every place where `part` stands in `text`, also inside longer words.
std::vector<TextRange> places_of(std::string_view part, std::string_view text);

/// True if `range` is a word of its own, or the kernel's name in `name.kd`.
bool is_whole_name(std::string_view text, TextRange range);

/// The statement, without its labels, that starts on the line of `offset`.
TextRange statement_on_line(std::string_view text, Offset offset);

constexpr std::string_view descriptor_suffix = ".kd";

}  // namespace gfxasm::navigation
