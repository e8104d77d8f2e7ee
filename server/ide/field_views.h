// Shows an instruction's bit fields on a page.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "ide/page.h"
#include "isa/fields.h"

namespace gfxasm {

/// Breaks between words, and before a clause that does not fit whole.
std::vector<std::string> wrapped_clauses(std::string_view text, size_t width);

/// One digit for each of `bits`, in their order.
std::string binary_text(std::span<const std::uint8_t> bytes, std::span<const isa::BitRun> bits);

/// "14,60:59".
std::string bits_text(std::span<const isa::BitRun> bits);

/// In decimal while it is small, and with its sign if it has one.
std::string value_text(const isa::Field& field);

/// A meaning from isa/, with the words that hold brackets or bars set as code.
Text meaning_text(std::string_view meaning);

/// A row for each field. A meaning that would pass `width` columns goes on in further rows.
Table field_table(const std::vector<isa::Field>& fields, size_t width);

/// Each word that holds any of `marked`, in binary, with carets under those bits.
CodeBlock marked_bits(std::span<const std::uint8_t> bytes, std::span<const isa::BitRun> marked);

}  // namespace gfxasm
