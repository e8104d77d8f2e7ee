#include "flow/code.h"

#include <algorithm>
#include <array>

#include "program/assembly_order.h"

namespace gfxasm::flow {
namespace {

struct TransferName {
  std::string_view start;
  Transfer transfer;
};

/// The first that a mnemonic starts with counts.
constexpr auto transfer_names = std::to_array<TransferName>({
    {"s_branch", Transfer::Branch},
    {"s_cbranch_g_fork", Transfer::Unfollowable},
    {"s_cbranch_i_fork", Transfer::Unfollowable},
    {"s_cbranch_join", Transfer::Unfollowable},
    {"s_cbranch_", Transfer::ConditionalBranch},
    {"s_subvector_loop_", Transfer::ConditionalBranch},
    {"s_call_", Transfer::Call},
    {"s_setpc_", Transfer::IndirectJump},
    {"s_set_pc_", Transfer::IndirectJump},
    {"s_swappc_", Transfer::IndirectCall},
    {"s_swap_pc_", Transfer::IndirectCall},
    {"s_add_pc_", Transfer::RelativeJump},
    {"s_endpgm", Transfer::End},
    {"s_rfe_", Transfer::End},
    {"s_code_end", Transfer::Invalid},
});

Transfer transfer_of(const Program& program, const Form& form) {
  if (!form.has(Trait::Salu)) return Transfer::None;
  const std::string_view mnemonic = program.mnemonic_of(form);
  const auto* const found =
      std::ranges::find_if(transfer_names, [&](const TransferName& each) { return mnemonic.starts_with(each.start); });
  return found == transfer_names.end() ? Transfer::None : found->transfer;
}

void sort_steps(std::vector<Step>& steps) {
  const auto key = [](const Step& step) { return std::pair(step.address, step.kind != StepKind::Refused); };
  if (!std::ranges::is_sorted(steps, {}, key)) std::ranges::stable_sort(steps, {}, key);
}

bool may_hide_code(const Fault& fault) {
  constexpr std::array kinds{FaultKind::Instruction, FaultKind::Statement, FaultKind::UnclosedBlock, FaultKind::Include,
                             FaultKind::Crash,       FaultKind::Timeout,   FaultKind::Limit};
  return fault.statement && std::ranges::count(kinds, fault.kind) > 0;
}

/// Adds where the last of `items` before `place` ends, and where the first one after it starts.
template <typename Item, typename SizeOf>
void add_neighbours(const Program& program, const std::vector<Item>& items, Span place, SizeOf size_of,
                    std::array<std::optional<std::pair<Span, Address>>, 2>& nearest) {
  const auto after =
      std::ranges::partition_point(items, [&](const Item& each) { return is_read_before(program, each.span, place); });
  if (after != items.begin()) {
    const Item& before = *(after - 1);
    if (!nearest[0] || is_read_before(program, nearest[0]->first, before.span))
      nearest[0] = {before.span, {before.address.section, before.address.offset_bytes + size_of(before)}};
  }
  if (after != items.end() && (!nearest[1] || is_read_before(program, after->span, nearest[1]->first)))
    nearest[1] = {after->span, after->address};
}

}  // namespace

Code::Code(const Program& program) : program_(program) {
  if (program.extent != Extent::Whole) return;
  steps_.reserve(program.instructions.size() + program.decoded.size());
  add_known(program.instructions, StepKind::Written);
  add_known(program.decoded, StepKind::Decoded);
  sort_steps(steps_);
  add_data();
  add_refused();
  sort_steps(steps_);
  mark_labels();
  for (Index index = 0; index < size(); ++index) {
    if (steps_[index].kind == StepKind::Refused) refused_.push_back(index);
    if (!steps_[index].span && index > 0) steps_[index].span = steps_[index - 1].span;
  }
}

void Code::add_known(std::span<const Instruction> instructions, StepKind kind) {
  std::vector<std::optional<Transfer>> transfers(program_.forms.size());
  for (const Instruction& each : instructions) {
    const Form& form = program_.form_of(each);
    if (!transfers[each.form]) transfers[each.form] = transfer_of(program_, form);
    steps_.push_back({.span = each.span,
                      .address = each.address,
                      .form = each.form,
                      .size_bytes = form.size_bytes,
                      .kind = each.span ? kind : StepKind::Padding,
                      .transfer = *transfers[each.form]});
  }
}

/// Fills the holes in each section, but for those that a descriptor starts: to run into one is to leave the code.
void Code::add_data() {
  struct Section {
    std::uint32_t data_end = 0;
    std::uint32_t covered = 0;
  };
  std::vector<Section> sections(program_.sections.size());
  std::vector<const CodeData*> data;
  data.reserve(program_.code_data.size());
  for (const CodeData& each : program_.code_data) {
    std::uint32_t& end = sections[each.address.section].data_end;
    end = std::max(end, each.address.offset_bytes + each.bytes.count);
    data.push_back(&each);
  }
  const auto address_of = [](const CodeData* each) { return each->address; };
  if (!std::ranges::is_sorted(data, {}, address_of)) std::ranges::sort(data, {}, address_of);

  const auto fill_up_to = [&](Address end) {
    const Address begin{end.section, sections[end.section].covered};
    if (begin >= end) return;
    const auto first = std::ranges::lower_bound(data, begin, {}, address_of);
    const Span span = first != data.end() && (*first)->address < end ? (*first)->span : Span{};
    if (span && program_.text(span).starts_with(".amdhsa_kernel")) return;
    steps_.push_back(
        {.span = span, .address = begin, .size_bytes = end.offset_bytes - begin.offset_bytes, .kind = StepKind::Data});
  };
  for (Index index = 0, known = size(); index < known; ++index) {
    const Step step = steps_[index];
    fill_up_to(step.address);
    sections[step.address.section].covered = step.end().offset_bytes;
  }
  for (Index section = 0; section < sections.size(); ++section) fill_up_to({section, sections[section].data_end});
}

/// A refused statement has no address. It stands both after what came before it and before what came next, which are
/// two places if padding or a change of section lies between.
void Code::add_refused() {
  for (const Fault& fault : program_.faults) {
    if (!may_hide_code(fault)) continue;
    std::array<std::optional<std::pair<Span, Address>>, 2> nearest;
    add_neighbours(
        program_, program_.instructions, fault.statement,
        [&](const Instruction& each) -> std::uint32_t { return program_.form_of(each).size_bytes; }, nearest);
    add_neighbours(
        program_, program_.code_data, fault.statement, [](const CodeData& each) { return each.bytes.count; }, nearest);
    if (nearest[0] && nearest[1] && nearest[0]->second == nearest[1]->second) nearest[1].reset();
    for (const auto& neighbour : nearest) {
      if (neighbour)
        steps_.push_back({.span = fault.statement, .address = neighbour->second, .kind = StepKind::Refused});
    }
  }
}

void Code::mark_labels() {
  for (const SymbolDefinition& definition : program_.definitions) {
    if (definition.kind != DefinitionKind::Label) continue;
    if (const Index step = first_at(definition.address); step != no_index) steps_[step].is_labelled = true;
  }
}

Index Code::first_at(Address address) const {
  const auto found = std::ranges::lower_bound(steps_, address, {}, &Step::address);
  return found != steps_.end() && found->address == address ? found - steps_.begin() : no_index;
}

Index Code::step_of(const Instruction& instruction) const {
  const auto after = std::ranges::upper_bound(steps_, instruction.address, {}, &Step::address);
  return after != steps_.begin() && (after - 1)->address == instruction.address ? after - 1 - steps_.begin() : no_index;
}

Index Code::next(Index step) const {
  return step + 1 < size() && steps_[step + 1].address == steps_[step].end() ? step + 1 : no_index;
}

std::optional<Address> Code::target_of(Index step) const {
  const std::optional<std::int64_t> words = value_in(program_, form(step), FieldRole::Immediate);
  if (!words) return std::nullopt;
  const Address from = steps_[step].end();
  return Address{from.section, from.offset_bytes + static_cast<std::uint32_t>(4 * static_cast<std::int16_t>(*words))};
}

bool Code::has_refusal_between(Index one, Index other) const {
  const auto first = std::ranges::lower_bound(refused_, std::min(one, other));
  return first != refused_.end() && *first < std::max(one, other);
}

}  // namespace gfxasm::flow
