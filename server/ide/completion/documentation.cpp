#include "ide/completion/completion.h"
#include "ide/reference_page.h"

namespace gfxasm::completion {
namespace {

std::optional<ReferenceKind> reference_kind_of(Kind kind) {
  switch (kind) {
    case Kind::Instruction: return ReferenceKind::Instruction;
    case Kind::Register: return ReferenceKind::Register;
    case Kind::Modifier: return ReferenceKind::Modifier;
    case Kind::Function: return ReferenceKind::Function;
    case Kind::ModifierValue:
    case Kind::BuiltInName: return ReferenceKind::Symbol;
    case Kind::Directive:
    case Kind::DescriptorField: return ReferenceKind::Directive;
    case Kind::MetadataKey: return ReferenceKind::MetadataKey;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<Page> documentation_of(Kind kind, const Subject& subject, const isa::Target& target) {
  const std::optional<ReferenceKind> reference = reference_kind_of(kind);
  return reference ? reference_page({*reference, subject.name, target, subject.mnemonic}) : std::nullopt;
}

}  // namespace gfxasm::completion
