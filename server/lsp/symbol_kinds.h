#pragma once

#include <cstdint>

namespace gfxasm::lsp {

/// The protocol's numbers. Every client knows these.
enum class SymbolKind : std::uint8_t {
  Module = 2,
  Class = 5,
  Method = 6,
  Property = 7,
  Field = 8,
  Function = 12,
  Constant = 14,
};

}  // namespace gfxasm::lsp
