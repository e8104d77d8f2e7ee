// Turns edits of text as the assembler read it into edits of text as the user wrote it.
//
// Written text may be read many times: a macro's line once for each call, an argument once for each line that uses it,
// an included file once for each `.include`. An edit is sound only if every one of those copies wants it.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "diagnose/finding.h"

namespace gfxasm {

class WrittenEdits {
 public:
  /// The fixes of `findings` are all that is wanted.
  WrittenEdits(Inquiry& inquiry, const std::vector<Finding>& findings);

  /// Nothing if no edit of written text has this effect without changing a copy that does not want it. New lines get
  /// the file's line end, and the edited line's indentation unless they have their own or are labels.
  std::optional<Edit> of(const SpanEdit& edit);

 private:
  using Wish = std::pair<Span, std::string>;

  /// An expansion that takes text from some buffer, and the stretch of that buffer which it uses up.
  struct Consumer {
    TextRange range;
    /// `no_index` for the definition of a macro as such.
    Index buffer = no_index;
  };

  std::optional<Edit> from_source(Span span, const std::string& text, const std::string& written_text);
  std::optional<Edit> in_file(Span span, const std::string& text, const std::string& written_text);
  bool all_copies_want(Span span, const std::string& text);
  std::optional<std::set<Span>> copies_in(Index expansion, Span span);
  const std::vector<Consumer>& consumers_of(Index buffer);
  bool is_never_assembled(Span span) const;
  SpanEdit narrowed(SpanEdit edit) const;

  Inquiry& inquiry_;
  const Program& program_;
  std::set<Wish> wishes_;
  std::map<Wish, bool> verdicts_;
  std::map<Index, std::vector<Consumer>> consumers_;
  /// By the buffer that they take text from.
  std::multimap<Index, Index> expansions_;
  std::multimap<const SourceFile*, Index> readings_;
  std::vector<Span> inactive_;
  size_t steps_ = 0;
};

}  // namespace gfxasm
