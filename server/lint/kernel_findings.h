// What the rules about descriptors and metadata share: they report on a number, and offer the right one.
#pragma once

#include "diagnose/finding.h"
#include "flow/footprint.h"

namespace gfxasm {

Finding finding_on(const DeclaredNumber& number, std::string message);

struct NewNumber {
  DeclaredNumber old;
  std::int64_t value = 0;
};

/// Adds a fix that writes those of `numbers` that change, unless a descriptor cannot hold one. It is unsafe, whatever
/// `safety` says, if it replaces more than plain numbers.
void offer_numbers(const Program& program, Finding& finding, FixSafety safety, const std::vector<NewNumber>& numbers);

/// The directive or the key.
std::string_view name_of(const Program& program, const DeclaredNumber& number);

/// On the operand, or on the statement if none names the register.
SpanNote note_on(const flow::Code& code, const flow::RegisterUse& use, std::string message);

/// The last of its registers, such as "v7" for `v[4:7]`.
std::string highest_name(const flow::RegisterUse& use);

/// "argument 'name'", or "the argument at offset 8".
std::string description_of(const KernelArgument& argument);

}  // namespace gfxasm
