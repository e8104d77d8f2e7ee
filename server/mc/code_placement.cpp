#include "mc/code_placement.h"

#include <llvm/MC/MCAssembler.h>
#include <llvm/MC/MCExpr.h>
#include <llvm/MC/MCObjectStreamer.h>
#include <llvm/MC/MCSymbol.h>
#include <llvm/MC/MCValue.h>
#include <llvm/Support/Endian.h>

#include <algorithm>

#include "program/roles.h"

namespace gfxasm::mc {
namespace {

/// The assembler settles a branch within a section, and the distance between two labels of one section. Any other
/// address is left to the linker.
bool needs_relocation(const llvm::MCFixup& fixup, const llvm::MCFragment& fragment, size_t size_bytes,
                      bool layout_has_failed) {
  llvm::MCValue value;
  // No relocation has the shape of `(a-b)&0xffff`, so layout either worked it out or reported it.
  if (!fixup.getValue()->evaluateAsRelocatable(value, nullptr)) return layout_has_failed;
  const llvm::MCSymbol* const target = value.getAddSym();
  if (target == nullptr) return false;
  const llvm::MCSymbol* const base = value.getSubSym();
  if (!target->isInSection() || (base != nullptr && !base->isInSection())) return true;
  if (base != nullptr) return &base->getSection() != &target->getSection();
  return size_bytes > 4 || &target->getSection() != fragment.getParent();
}

/// What a fixup that the assembler left alone comes to, if it is the distance to a label of the same section.
std::optional<std::int64_t> distance_in(const llvm::MCFixup& fixup, const llvm::MCFragment& fragment,
                                        const llvm::MCAssembler& assembler) {
  llvm::MCValue value;
  if (!fixup.isPCRel() || !fixup.getValue()->evaluateAsRelocatable(value, nullptr)) return std::nullopt;
  const llvm::MCSymbol* const target = value.getAddSym();
  if (target == nullptr || value.getSubSym() != nullptr || target->isVariable() || !target->isInSection() ||
      &target->getSection() != fragment.getParent()) {
    return std::nullopt;
  }
  const std::uint64_t from = assembler.getFragmentOffset(fragment) + fixup.getOffset();
  return assembler.getFragmentOffset(*target->getFragment()) + target->getOffset() + value.getConstant() - from;
}

/// The 16-bit field or the literal of a scalar instruction.
std::int64_t scalar_constant_in(std::span<const std::uint8_t> bytes) {
  if (bytes.size() == 4) return static_cast<std::int16_t>(llvm::support::endian::read16le(bytes.data()));
  return static_cast<std::int32_t>(llvm::support::endian::read32le(bytes.data() + 4));
}

}  // namespace

Address CodePlacement::here() {
  const llvm::MCFragment* const fragment = streamer_.getCurrentFragment();
  if (fragments_.empty() || fragments_.back() != fragment) fragments_.push_back(fragment);
  return {static_cast<Index>(fragments_.size() - 1), static_cast<std::uint32_t>(fragment->getFixedSize())};
}

void CodePlacement::begin_instruction() {
  instruction_addresses_.resize(records_.instructions.size());
  instruction_addresses_.push_back(here());
}

void CodePlacement::await_layout(const llvm::MCFragment& fragment, size_t size_bytes) {
  const bool is_tail = fragment.getKind() == llvm::MCFragment::FT_Relaxable;
  unfinished_.push_back({static_cast<Index>(records_.instructions.size()), &fragment,
                         is_tail ? std::nullopt : std::optional(fragment.getFixedSize() - size_bytes)});
}

void CodePlacement::place_label(Index definition) {
  records_.definitions[definition].address = here();
}

void CodePlacement::add_data(const Reader& reader, std::string_view bytes) {
  std::vector<CodeData>& data = records_.code_data;
  if (data.empty() || data.back().span.buffer != reader.buffer() ||
      data.back().span.range.begin != reader.statement_begin()) {
    data.push_back({reader.statement(), {static_cast<Index>(records_.data_bytes.size()), 0}, here()});
  }
  data.back().bytes.count += bytes.size();
  records_.data_bytes.insert(records_.data_bytes.end(), bytes.begin(), bytes.end());
}

void CodePlacement::take_final_bytes(const Unfinished& unfinished, bool layout_has_failed) {
  Form& form = records_.forms[records_.instructions[unfinished.instruction].form];
  const llvm::MCFragment& fragment = *unfinished.fragment;
  const llvm::ArrayRef<char> bytes =
      unfinished.offset ? fragment.getContents().drop_front(*unfinished.offset) : fragment.getVarContents();
  // On gfx101x, relaxation puts an `s_nop` after a branch. That is no part of the branch.
  std::ranges::copy(bytes.take_front(form.size_bytes), form.byte_storage.begin());
  const size_t begin = unfinished.offset.value_or(fragment.getFixedSize());
  const llvm::ArrayRef<llvm::MCFixup> fixups = unfinished.offset ? fragment.getFixups() : fragment.getVarFixups();
  const auto* const first = std::ranges::lower_bound(fixups, begin, {}, &llvm::MCFixup::getOffset);
  form.awaits_address = first != fixups.end() && needs_relocation(*first, fragment, form.size_bytes, layout_has_failed);

  std::optional<std::int64_t> value;
  if (form.has(Trait::Salu) && !form.awaits_address) value = scalar_constant_in(form.bytes());
  if (form.has(Trait::Salu) && form.awaits_address && form.size_bytes > 4)
    value = distance_in(*first, fragment, streamer_.getAssembler());
  FieldValue& open = records_.values[form.values.first + form.values.count - 1];
  open = value ? FieldValue{open.role, *value} : FieldValue{};
}

void CodePlacement::finish() {
  const llvm::MCAssembler& assembler = streamer_.getAssembler();
  llvm::DenseMap<const llvm::MCSection*, Index> section_indices;
  std::vector<Address> starts;
  for (const llvm::MCFragment* const fragment : fragments_) {
    const auto [entry, is_new] = section_indices.try_emplace(fragment->getParent(), records_.sections.size());
    if (is_new) records_.sections.push_back(records_.add_string(fragment->getParent()->getName()));
    starts.push_back({entry->second, static_cast<std::uint32_t>(assembler.getFragmentOffset(*fragment))});
  }
  const auto resolve = [&](Address address) {
    return Address{starts[address.section].section, starts[address.section].offset_bytes + address.offset_bytes};
  };
  for (size_t index = 0; index < records_.instructions.size(); ++index) {
    records_.instructions[index].address = resolve(instruction_addresses_[index]);
  }
  for (CodeData& data : records_.code_data) data.address = resolve(data.address);
  for (NopPadding& padding : paddings_) padding = {resolve(padding.begin), resolve(padding.end)};
  for (SymbolDefinition& definition : records_.definitions) {
    if (definition.kind == DefinitionKind::Label) definition.address = resolve(definition.address);
  }
  if (records_.extent != Extent::Whole) return;
  const bool layout_has_failed = std::ranges::count(records_.faults, FaultKind::Layout, &Fault::kind) > 0;
  for (const Unfinished& unfinished : unfinished_) take_final_bytes(unfinished, layout_has_failed);
}

}  // namespace gfxasm::mc
