// What `.amdgpu_metadata` tells the runtime about each kernel.
#pragma once

#include <optional>

#include "program/program.h"

namespace gfxasm {

/// A value of a descriptor or of the metadata.
struct DeclaredNumber {
  /// From the directive or the key to the end of the value.
  Span statement;
  Span place;
  std::int64_t value = 0;
};

struct KernelArgument {
  /// Empty if it has none.
  std::string_view name;
  std::string_view kind;
  std::optional<DeclaredNumber> offset;
  std::optional<DeclaredNumber> size;

  /// Zero unless it has both numbers.
  std::int64_t end_bytes() const { return offset && size ? offset->value + size->value : 0; }
};

struct KernelMetadata {
  /// The value of `.symbol`, without quotes.
  Span symbol;
  std::optional<DeclaredNumber> kernarg_size;
  std::optional<DeclaredNumber> kernarg_alignment;
  std::optional<DeclaredNumber> lds_size;
  std::optional<DeclaredNumber> scratch_size;
  std::optional<DeclaredNumber> wave_size;
  std::optional<DeclaredNumber> most_group_size;
  /// The three of `.reqd_workgroup_size`, if it is there.
  std::vector<std::int64_t> required_group_size;
  std::vector<KernelArgument> arguments;
};

/// The entries of `amdhsa.kernels`; none if the assembler refused any metadata. Numbers beyond 32 bits are left out.
std::vector<KernelMetadata> read_kernel_metadata(const Program& program);

}  // namespace gfxasm
