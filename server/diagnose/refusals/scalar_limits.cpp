// More scalar values than a vector instruction can read at once.
#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/operand_fit.h"
#include "diagnose/refusals/wording.h"

namespace gfxasm::refusals {
namespace {

struct ScalarRead {
  const Part* part = nullptr;
  const isa::Operand* operand = nullptr;
  bool is_literal = false;
};

bool is_same_value(const Part& left, const Part& right) {
  if (left.kind != right.kind) return false;
  if (left.kind == PartKind::Register) return left.overlaps(right) && left.count == right.count;
  return left.kind == PartKind::Number ? left.integer == right.integer && left.real == right.real
                                       : left.name == right.name;
}

/// Each value once, however often it is written.
void add_scalar_reads(const Reading& reading, std::vector<ScalarRead>& reads) {
  for (size_t index = 0; index < reading.clause.operands.size(); ++index) {
    const Part& part = reading.clause.operands[index];
    const isa::Operand* const operand = reading.best().slots[index];
    if (operand == nullptr || operand->role == isa::OperandRole::Written) continue;
    const bool is_literal = operand->kind == isa::OperandKind::Literal ||
                            (operand->kind == isa::OperandKind::Register && needs_literal(part));
    const bool is_scalar = part.is_scalar_register() && part.name != "null" && !part.name.ends_with("lds_direct");
    const auto is_same = [&](const ScalarRead& read) { return is_same_value(*read.part, part); };
    if ((is_literal || is_scalar) && std::ranges::none_of(reads, is_same))
      reads.push_back({&part, operand, is_literal});
  }
}

void add_hidden_reads(const Reading& reading, std::vector<std::string>& names) {
  const Fit& fit = reading.best();
  const bool writes_out_vcc = std::ranges::any_of(fit.slots, [](const isa::Operand* slot) {
    return slot != nullptr && slot->is_lane_mask && slot->role == isa::OperandRole::Read;
  });
  for (const std::string_view implicit : fit.form->implicit_reads) {
    if (implicit == "vcc" && !writes_out_vcc) names.emplace_back("VCC, which it reads implicitly");
    if (implicit == "m0") names.emplace_back("M0, which it reads implicitly");
  }
}

/// Blames the last of `reads` that a VGPR could replace, and offers to move any of them.
Cause cause_among(const std::vector<Reading>& readings, const std::vector<ScalarRead>& reads, std::string_view rule) {
  const auto movable = std::find_if(reads.rbegin(), reads.rend(), [](auto& read) { return read.operand->takes_vgpr; });
  Cause cause{rule, (movable == reads.rend() ? reads.back() : *movable).part->range, "", Evidence::Certain};
  if (readings.size() > 1) {
    if (std::optional<Mend> apart = unpaired(readings[0].line)) cause.mends.push_back(std::move(*apart));
    return cause;
  }
  for (auto read = reads.rbegin(); read != reads.rend(); ++read) {
    if (std::optional<Mend> moved = moved_through_destination(readings[0], readings[0].best(), *read->part))
      cause.mends.push_back(std::move(*moved));
  }
  return cause;
}

std::vector<std::string> names_of(const std::vector<ScalarRead>& reads, std::string_view before_literal) {
  std::vector<std::string> names;
  names.reserve(reads.size());
  for (const ScalarRead& read : reads)
    names.push_back(std::string(read.is_literal ? before_literal : "") + named(*read.part));
  return names;
}

void add_constant_bus(const std::vector<Reading>& readings, const std::vector<ScalarRead>& reads, Causes& causes) {
  const Line& line = readings[0].line;
  std::vector<std::string> names = names_of(reads, "the literal ");
  for (const Reading& reading : readings) add_hidden_reads(reading, names);
  // From gfx10 on the bus carries two values, but only one for the 64-bit shifts.
  const bool is_old = line.target.generation() < isa::Generation::Gfx10;
  const std::string_view name = readings[0].clause.resolved.instruction->mnemonic;
  const size_t limit = is_old || (contains(name, "sh") && name.ends_with("64") && names.size() == 2) ? 1 : 2;
  if (reads.empty() || names.size() <= limit) return;
  Cause cause = cause_among(readings, reads, "constant-bus-limit");
  cause.message =
      formatted("the constant bus of {} carries {}{}, but this instruction needs {}: {}; move {} to a VGPR",
                line.chip(), counted(limit, "scalar value"), is_old || limit == 2 ? "" : " for a 64-bit shift",
                names.size(), listed(names, "and"), quoted(cause.place.in(line.text)));
  causes.push_back(std::move(cause));
}

/// gfx1250 reads only the first register of an SGPR pair that is a packed source.
void add_packed_scalars(const Line& line, const std::vector<ScalarRead>& reads, Causes& causes) {
  Cause cause{"invalid-value"};
  Edits as_vgprs;
  std::vector<std::string> sources;
  for (const ScalarRead& read : reads) {
    if (read.is_literal || read.operand->type != isa::ValueType::PackedF32) continue;
    cause.place = read.part->range;
    as_vgprs.push_back({read.part->range, "v[0:1]"});
    sources.push_back(formatted("{} ({})", read.operand->name, quoted(read.part->text)));
  }
  if (sources.empty() || line.target.generation() != isa::Generation::Gfx125) return;
  cause.message = formatted(
      "on {} a scalar source gives only its low half, so 'op_sel' and 'op_sel_hi' must both be 0 for {}; "
      "'op_sel_hi' is 1 by default",
      line.chip(), listed(sources, "and"));
  cause.proofs.push_back(std::move(as_vgprs));
  causes.push_back(std::move(cause));
}

}  // namespace

std::optional<Mend> moved_through_destination(const Reading& reading, const Fit& fit, const Part& part) {
  const std::vector<Part>& operands = reading.clause.operands;
  const isa::Operand* const result = fit.slots[0];
  const isa::Operand* const source = fit.slots[&part - operands.data()];
  const Part& destination = operands[0];
  // Other encodings read other lanes or keep part of the destination, and a 16-bit constant changes when it is moved.
  const bool is_plain = fit.form->kind == isa::FormKind::E32 || fit.form->kind == isa::FormKind::E64;
  const std::string_view name = reading.clause.resolved.instruction->mnemonic;
  const bool is_partial =
      contains(name, "16") || contains(name, "8") || contains(name, "lane") || contains(name, "rel");
  if (!is_plain || is_partial || result == nullptr || result->role != isa::OperandRole::Written ||
      destination.file != RegisterFile::Vgpr || destination.count != 1 || !source->takes_vgpr || source->bits != 32 ||
      source->role != isa::OperandRole::Read || (part.kind != PartKind::Number && !part.is_scalar_register())) {
    return std::nullopt;
  }
  for (const Part& other : operands) {
    if (&other != &destination && (other.kind == PartKind::Other || other.overlaps(destination))) return std::nullopt;
  }
  return Mend{formatted("copy {} to {} first", quoted(part.name), quoted(destination.text)),
              {{{0, 0}, formatted("v_mov_b32 {}, {}\n", destination.text, part.name)},
               {part.core, std::string(destination.text)}}};
}

void add_scalar_causes(const std::vector<Reading>& readings, Causes& causes) {
  const std::string_view refusal = readings[0].line.refusal;
  std::vector<ScalarRead> reads;
  for (const Reading& reading : readings) add_scalar_reads(reading, reads);
  if (contains(refusal, "constant bus")) return add_constant_bus(readings, reads, causes);
  if (refusal == "invalid op_sel operand") return add_packed_scalars(readings[0].line, reads, causes);
  std::erase_if(reads, [](const ScalarRead& read) { return !read.is_literal; });
  if (!contains(refusal, "one unique literal") || reads.size() < 2) return;
  causes.push_back(cause_among(readings, reads, "unsupported-literal"));
  causes.back().message =
      formatted("an instruction holds only one literal, but {} each need one; put {} in a register",
                listed(names_of(reads, ""), "and"), quoted(causes.back().place.in(readings[0].line.text)));
}

}  // namespace gfxasm::refusals
