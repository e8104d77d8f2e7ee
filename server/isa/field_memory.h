// The fields of memory instructions that take more than a table to explain.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "isa/encoding_layouts.h"

namespace gfxasm::isa {

/// `offset`, `offset0` or `offset1`, in bytes and in the field's own unit if that differs.
std::string offset_meaning(const LaidOutInstruction& instruction, const PlacedField& field);

/// "x, y and w" for 0b1011.
std::string component_list(std::uint64_t mask);
std::string dmask_meaning(const LaidOutInstruction& instruction, std::uint64_t mask);

/// The scope that `sc0` and `sc1` give together.
std::string scope_bits_meaning(const Situation& situation);

/// The names of the `format` of a typed buffer access, a colon, and what they say.
std::string buffer_format_meaning(const Target& target, std::uint64_t format);

/// For a name that starts with BUF_FMT_, BUF_DATA_FORMAT_ or BUF_NUM_FORMAT_.
std::optional<std::string> describe_buffer_format(std::string_view name);

}  // namespace gfxasm::isa
