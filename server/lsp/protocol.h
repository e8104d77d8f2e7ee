#pragma once

#include "base/source_file.h"
#include "ide/page.h"
#include "lsp/json_text.h"

namespace gfxasm::lsp {

class Workspace;

/// What the client said that it can do, and the conversions that depend on that. Any thread may use it after
/// `read_capabilities`, but for `uri` and `location`, which look at the open documents.
class Protocol {
 public:
  explicit Protocol(const Workspace& workspace) : workspace_(workspace) {}

  void read_capabilities(const Json& capabilities);
  /// By JSON pointer, such as "/workspace/configuration". True if that is `true`, or an object or a list.
  bool client_has(const std::string& capability) const;
  /// True if the list at that pointer holds `value`.
  bool client_lists(const std::string& capability, const std::string& value) const;

  ColumnUnit column_unit() const { return column_unit_; }
  std::uint32_t columns_in(std::string_view text) const;
  /// Throws if `position` is none.
  static Position position_in(const Json& position);
  /// A position that lies outside the text is moved to the nearest place in it.
  Offset offset_of(const SourceFile& file, const Json& position) const;
  TextRange range_of(const SourceFile& file, const Json& range) const;
  Json position(const SourceFile& file, Offset offset) const;
  Json range(const SourceFile& file, TextRange range) const;
  Json location(const FileRange& place) const;
  /// In the client's own spelling if the file is open.
  std::string uri(const SourceFile& file) const;

  /// `formats` points to the client's list of the formats that it can show in that place.
  Json markup(const Page& page, const std::string& formats) const;

 private:
  const Workspace& workspace_;
  std::shared_ptr<const Json> capabilities_;
  ColumnUnit column_unit_ = ColumnUnit::Utf16;
};

}  // namespace gfxasm::lsp
