#pragma once

#include "lint/check.h"
#include "syntax/document.h"

namespace gfxasm {

/// The edits that format the document, or its lines in `range`; in order and never overlapping.
///
/// It fails unless the result has the same tokens and, for each target on which the file assembles, the same object.
Result<std::vector<syntax::TextEdit>> format_checked(const syntax::Document& document, std::optional<TextRange> range,
                                                     const CheckContext& context);

}  // namespace gfxasm
