// The assembler's directives, and the fields of a kernel descriptor. What is returned lives as long as the program.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "isa/target.h"
#include "isa/value_range.h"

namespace gfxasm::isa {

/// A directive between `.amdhsa_kernel` and `.end_amdhsa_kernel`.
struct DescriptorField {
  /// ".amdhsa_next_free_vgpr".
  std::string_view name;
  bool is_required = false;
  /// What LLVM takes when neither another field nor the target's `xnack` setting stands in the way.
  ValueRange range;
  /// The value must be a multiple of this.
  int step = 1;
  /// Nothing if the field is required, or if LLVM works it out from other fields.
  std::optional<std::int64_t> default_value;
};

/// Those that the target takes.
const std::vector<DescriptorField>& descriptor_fields(const Target& target);

/// Null if the target has no such field.
const DescriptorField* find_descriptor_field(const Target& target, std::string_view name);

std::vector<const Chip*> chips_with_descriptor_field(std::string_view name);

/// Any other directive. These are the same on every target.
struct Directive {
  /// ".p2align".
  std::string_view name;
  /// Such as "POWER[, FILL[, MAX]]"; empty if it takes none.
  std::string_view parameters;
  /// The directive that ends its block, if it starts one.
  std::string_view closer;
  /// The directive whose block it must stand in, if any.
  std::string_view inside;
};

/// Sorted by name.
const std::vector<Directive>& directives();

/// Null if there is none. Names are in lower case.
const Directive* find_directive(std::string_view name);

}  // namespace gfxasm::isa
