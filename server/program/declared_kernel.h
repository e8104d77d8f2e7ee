// What a kernel's descriptor and metadata ask of the hardware and the runtime.
#pragma once

#include "isa/occupancy.h"
#include "program/kernel_metadata.h"

namespace gfxasm {

struct RegisterCounts {
  int vgprs = 0;
  int agprs = 0;
  int sgprs = 0;

  /// Keeps the larger count of each file.
  void raise_to(RegisterCounts other);
  bool operator==(const RegisterCounts&) const = default;
};

/// Of a descriptor that the assembler refused, nothing is known. The program must outlive it.
class DeclaredKernel {
 public:
  DeclaredKernel(const Program& program, const KernelDescriptor& descriptor, std::optional<KernelMetadata> metadata)
      : program_(&program), descriptor_(&descriptor), metadata_(std::move(metadata)) {}

  Span name_place() const { return descriptor_->name; }
  std::string_view name() const { return program_->text(descriptor_->name); }
  /// Null if none names this descriptor.
  const KernelMetadata* metadata() const { return metadata_ ? &*metadata_ : nullptr; }

  /// Nothing unless the directive is written, and its value known.
  std::optional<DeclaredNumber> field(std::string_view directive) const;
  /// As written, or else its default. Nothing if it is not known, or the target has no such field.
  std::optional<std::int64_t> value(std::string_view directive) const;

  /// With the wave size that it is launched with.
  isa::Target target() const;
  isa::SgprReserves reserves() const;
  /// Before any rounding, and without the reserves.
  std::optional<RegisterCounts> registers() const;
  /// The same, for code that uses `used`. Code without AGPRs may name all of a unified allocation as VGPRs.
  std::optional<RegisterCounts> registers_for(RegisterCounts used) const;
  std::optional<isa::Resources> resources() const;
  /// How many the hardware fills before the first instruction, or a few more.
  RegisterCounts initial_registers() const;
  /// The first of the two SGPRs that start with the address of the arguments.
  std::optional<int> kernarg_pointer() const;
  /// The metadata's, by which the runtime allocates, or else the descriptor's unless that is zero.
  std::optional<DeclaredNumber> kernarg_size() const;

 private:
  const DescriptorLine* line_of(std::string_view directive) const;
  int count(std::string_view directive) const;

  const Program* program_;
  const KernelDescriptor* descriptor_;
  std::optional<KernelMetadata> metadata_;
};

/// One for each of `Program::descriptors`.
std::vector<DeclaredKernel> declared_kernels(const Program& program);

}  // namespace gfxasm
