#pragma once

#include "ide/source_scan.h"
#include "syntax/document.h"

namespace gfxasm {

struct IncludeLink {
  /// The path, without its quotes.
  TextRange range;
  SourcePtr target;
};

/// One for each `.include` and `.incbin` of the document whose file is found, in inactive branches too.
std::vector<IncludeLink> include_links(const syntax::Document& document, const IncludeScope& scope);

}  // namespace gfxasm
