#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "isa/value_range.h"

namespace gfxasm::probe {

/// The encoding of a line with the given value in one field, or nothing if LLVM refuses it.
using FieldEncoder = std::function<std::optional<std::string>(std::int64_t)>;

/// The run of values around `known` that LLVM takes and that the field holds. `known` must assemble.
isa::ValueRange find_range(const FieldEncoder& encode, std::int64_t known);

/// The last value on the way from `good` to `bad` that `holds`.
std::int64_t find_edge(std::int64_t good, std::int64_t bad, const std::function<bool(std::int64_t)>& holds);

/// " range=0..15 cut".
std::string range_field(const isa::ValueRange& range);

}  // namespace gfxasm::probe
