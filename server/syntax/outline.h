#pragma once

#include "syntax/document.h"

namespace gfxasm::syntax {

enum class OutlineKind : std::uint8_t { Kernel, Function, Label, Macro, Symbol, Descriptor, Metadata, MetadataKernel };

struct OutlineItem {
  OutlineKind kind = OutlineKind::Label;
  /// Never empty.
  std::string name;
  /// A macro's parameters, or a symbol's value, as written.
  std::string detail;
  TextRange range;
  /// Lies inside `range`.
  TextRange name_range;
  std::vector<OutlineItem> children;
};

/// In the order of the text, and nested a few levels at most. A symbol is listed where it is first set, once for each
/// macro that sets it. Numeric labels are left out.
std::vector<OutlineItem> outline(const Document& document);

struct MetadataKernel {
  /// The value of `.symbol`, without its `.kd`.
  TextRange symbol;
  /// The value of the `.name` that spells the same, if there is one.
  std::optional<TextRange> name;
};

/// The kernels that a metadata block describes.
std::vector<MetadataKernel> metadata_kernels(const Document& document, const Block& metadata);

}  // namespace gfxasm::syntax
