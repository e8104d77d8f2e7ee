// The keys of the YAML between `.amdgpu_metadata` and `.end_amdgpu_metadata`, for code objects from version 4 on.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gfxasm::isa {

enum class MetadataLevel : std::uint8_t {
  Root,
  /// An entry of `amdhsa.kernels`.
  Kernel,
  /// An entry of a kernel's `.args`.
  Argument,
};

enum class MetadataType : std::uint8_t { Integer, Boolean, String, Integers, Strings, Maps };

struct MetadataKey {
  /// ".kernarg_segment_size", "amdhsa.version".
  std::string_view name;
  MetadataType type = MetadataType::Integer;
  /// LLVM refuses metadata that lacks it.
  bool is_required = false;
  /// LLVM checks its value. It passes other keys on unread, whether the runtime knows them or not.
  bool is_checked = true;
  /// For `Integers`, how many.
  int length = 0;
  /// For `String`, the only ones allowed; empty if any is.
  std::vector<std::string_view> values;
};

/// The list lives as long as the program.
const std::vector<MetadataKey>& metadata_keys(MetadataLevel level);

/// Null if there is none.
const MetadataKey* find_metadata_key(MetadataLevel level, std::string_view name);

}  // namespace gfxasm::isa
