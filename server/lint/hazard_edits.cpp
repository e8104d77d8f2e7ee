#include "lint/hazard_edits.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "flow/banks.h"
#include "flow/hazards/terms.h"
#include "flow/insertion.h"
#include "lint/flow_places.h"

namespace gfxasm {
namespace {

using flow::hazards::Gap;
using flow::hazards::Remedy;
using isa::Cure;

constexpr auto dependency_cures = std::to_array<std::pair<Cure, isa::Counter>>({
    {Cure::SaSdst, isa::Counter::SaSdst},
    {Cure::VaVdst, isa::Counter::VaVdst},
    {Cure::VaSdst, isa::Counter::VaSdst},
    {Cure::VaVcc, isa::Counter::VaVcc},
    {Cure::VmVsrc, isa::Counter::VmVsrc},
});

/// The `s_wait_alu` for the cures that `is_wanted`; empty if there are none.
template <typename Test>
std::string dependency_wait(isa::Generation generation, Test&& is_wanted) {
  const std::string mnemonic = generation >= isa::Generation::Gfx12 ? "s_wait_alu" : "s_waitcnt_depctr";
  if (is_wanted(Cure::Idle)) return mnemonic + " 0";
  std::string fields;
  for (const auto& [cure, counter] : dependency_cures) {
    if (is_wanted(cure)) fields += formatted(" {}(0)", isa::name_of(counter));
  }
  return fields.empty() ? fields : mnemonic + fields;
}

int most_wait_states_of_nop(const Program& program) {
  return 1 << isa::nop_count_bits(program.target.generation());
}

/// "'s_nop 15' and 's_nop 2'", "4 'v_nop'".
std::string quoted_cures(const std::vector<std::string>& lines) {
  std::vector<std::string> parts;
  for (auto at = lines.begin(); at != lines.end();) {
    const auto count = std::count(at, lines.end(), *at);
    parts.push_back(count == 1 ? formatted("'{}'", *at) : formatted("{} times '{}'", count, *at));
    at += count;
  }
  return listed(parts, "and");
}

}  // namespace

std::string spelled_cure(Cure cure, isa::Generation generation) {
  if (cure == Cure::VNop) return "v_nop";
  if (cure == Cure::SMov) return "s_mov_b32 null, 0";
  if (cure == Cure::Vscnt) return "s_waitcnt_vscnt null, 0";
  return dependency_wait(generation, [&](Cure each) { return each == cure; });
}

GapFixer::GapFixer(Inquiry& inquiry, flow::Flow& flow, std::span<const Gap> gaps)
    : inquiry_(inquiry), flow_(flow), code_(flow.code()), is_jumped_to_(code_.size()) {
  const flow::Graph& graph = flow.graph();
  for (Index node = 0; node < graph.size(); ++node) {
    const Index step = graph[node].first_step;
    const auto jumps = [&](Index from) { return graph[from].end_step != step; };
    if (code_[step].is_labelled || std::ranges::any_of(graph.predecessors(node), jumps)) is_jumped_to_[step] = true;
  }
  for (const Gap& gap : gaps) {
    if (code_[gap.worst.step].span.buffer == 0) continue;
    Copies& copies = copies_[written_start(inquiry_.origins, code_[gap.worst.step].span)];
    copies.remedy.add(gap.remedy);
    ++copies.gap_count;
  }
  if (copies_.empty()) return;
  for (Index step = 0; step < code_.size(); ++step) {
    if (code_[step].kind == flow::StepKind::Padding || !code_[step].span || code_[step].span.buffer == 0) continue;
    if (const auto found = copies_.find(written_start(inquiry_.origins, code_[step].span)); found != copies_.end())
      found->second.steps.push_back(step);
  }
}

std::vector<SpanFix> GapFixer::fixes_for(const Gap& gap) {
  const Index step = gap.worst.step;
  std::vector<SpanFix> fixes;
  const auto add = [&](std::optional<SpanFix> fix) {
    if (fix) fixes.push_back(std::move(*fix));
  };
  if (code_[step].span.buffer == 0) {
    const Index start = flow::start_of_clause(code_, step);
    if (start == step || gap.worst.first_step < start || gap.worst.first_step > step)
      add(fix_at(start, gap.remedy, Raising::Allowed));
    return fixes;
  }
  Copies& copies = copies_[written_start(inquiry_.origins, code_[step].span)];
  if (copies.gap_count < copies.steps.size()) add(fix_before_call(gap));
  add(fix_in_copies(step, copies));
  return fixes;
}

std::optional<SpanFix> GapFixer::fix_at(Index step, const Remedy& remedy, Raising raise) {
  if (raise == Raising::Allowed && remedy.is_only(Cure::SNop)) {
    if (std::optional<SpanFix> fix = raising(step, remedy[Cure::SNop])) return fix;
  }
  return insertion(code_[step].span, step, remedy);
}

/// Only a number that is written just there is raised: a symbol or an argument has other uses.
std::optional<SpanFix> GapFixer::raising(Index step, int wait_states) {
  const Program& program = code_.program();
  if (step == 0 || is_jumped_to_[step] || code_[step - 1].kind != flow::StepKind::Written) return std::nullopt;
  const Span nop = code_[step - 1].span;
  const std::optional<int> present = flow::hazards::nop_wait_states(program, code_.form(step - 1));
  if (!present || *present + wait_states > most_wait_states_of_nop(program) || nop.buffer != code_[step].span.buffer)
    return std::nullopt;
  const std::span<const Operand> operands = program.operands_of(code_.form(step - 1));
  if (operands.size() != 1) return std::nullopt;
  const Span count{nop.buffer, operands[0].range.shifted(nop.range.begin)};
  if (parse_integer(inquiry_.origins.written(count).text()) != *present - 1) return std::nullopt;
  const int raised = *present + wait_states - 1;
  return SpanFix{formatted("raise it to 's_nop {}'", raised), FixSafety::Safe, {{count, std::to_string(raised)}}};
}

std::optional<SpanFix> GapFixer::insertion(Span statement, Index step, const Remedy& remedy) {
  if (!flow::can_insert_before(flow_, step) || flow::start_of_clause(code_, step) != step) return std::nullopt;
  const isa::Generation generation = code_.program().target.generation();
  std::vector<std::string> lines;
  const int most = most_wait_states_of_nop(code_.program());
  for (int left = remedy[Cure::SNop]; left > 0; left -= most)
    lines.push_back(formatted("s_nop {}", std::min(left, most) - 1));
  lines.insert(lines.end(), remedy[Cure::VNop], spelled_cure(Cure::VNop, generation));
  for (const Cure cure : {Cure::SMov, Cure::Vscnt}) {
    if (remedy[cure] > 0) lines.push_back(spelled_cure(cure, generation));
  }
  if (std::string wait = dependency_wait(generation, [&](Cure cure) { return remedy[cure] > 0; }); !wait.empty())
    lines.push_back(std::move(wait));
  if (remedy[Cure::VMov] > 0) {
    const std::optional<std::string> move = harmless_move(step);
    if (!move) return std::nullopt;
    lines.push_back(*move);
  }
  return SpanFix{"insert " + quoted_cures(lines),
                 FixSafety::Safe,
                 {{{statement.buffer, {statement.range.begin, statement.range.begin}}, joined(lines, "\n") + "\n"}}};
}

/// The step's first source is ready, or the step could not read it either.
std::optional<std::string> GapFixer::harmless_move(Index step) {
  const flow::BankState& banks = flow_.shared<flow::Banks>().before(step);
  const std::optional<int> bank = banks[flow::BankField::Source0].value();
  if (!bank || bank != banks[flow::BankField::Destination].value()) return std::nullopt;
  for (const RegisterAccess& access : code_.program().accesses_of(code_.form(step))) {
    if (access.role == FieldRole::Source0 && access.registers.file == RegisterFile::Vgpr)
      return formatted("v_mov_b32 v{0}, v{0}", access.registers.first);
  }
  return std::nullopt;
}

/// Spares the other expansions, if the gap lies before the first instruction of this one.
std::optional<SpanFix> GapFixer::fix_before_call(const Gap& gap) {
  const Program& program = code_.program();
  const Index step = gap.worst.step;
  if (step == 0 || is_jumped_to_[step] || !code_[step - 1].span) return std::nullopt;
  Span statement = code_[step].span;
  while (statement.buffer != 0 && !descends_from(program, code_[step - 1].span, statement.buffer))
    statement = program.buffers[statement.buffer].call;
  if (statement.buffer != 0) return std::nullopt;
  std::optional<SpanFix> fix = insertion(statement, step, gap.remedy);
  if (fix) fix->title += " before the call";
  return fix;
}

/// A cure does no harm in an expansion that needs none, so the greatest serves all. Written text is edited only if
/// every copy asks for it, so the first fix asks for them all.
std::optional<SpanFix> GapFixer::fix_in_copies(Index step, Copies& copies) {
  const bool is_first = !copies.fixes;
  if (is_first) {
    copies.fixes = same_fix_of_each(copies, Raising::Allowed);
    if (copies.fixes->empty()) copies.fixes = same_fix_of_each(copies, Raising::Forbidden);
  }
  if (copies.fixes->empty()) return std::nullopt;
  SpanFix fix = copies.fixes->at(step);
  if (!is_first) return fix;
  for (const auto& [copy, other] : *copies.fixes) {
    if (copy != step) fix.edits.push_back(other.edits[0]);
  }
  return fix;
}

std::map<Index, SpanFix> GapFixer::same_fix_of_each(const Copies& copies, Raising raise) {
  std::map<Index, SpanFix> fixes;
  for (const Index copy : copies.steps) {
    std::optional<SpanFix> fix = code_[copy].is_known() ? fix_at(copy, copies.remedy, raise) : std::nullopt;
    if (!fix || (!fixes.empty() && fix->title != fixes.begin()->second.title)) return {};
    fixes.emplace(copy, std::move(*fix));
  }
  return fixes;
}

}  // namespace gfxasm
