#include "lint/wait_edits.h"

#include <utility>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "flow/insertion.h"
#include "lint/flow_places.h"

namespace gfxasm {
namespace {

using flow::waits::Counts;

/// How far back a wait may stand and still be the one that was meant.
constexpr Index most_steps_to_wait = 200;

std::string named_count(isa::Wait wait) {
  return formatted("{}({})", isa::name_of(wait.counter), wait.count);
}

/// What follows `mnemonic`.
std::string wait_operands(const isa::Chip& chip, std::string_view mnemonic, const std::vector<isa::Wait>& waits) {
  if (mnemonic == "s_waitcnt") {
    std::vector<std::string> parts(waits.size());
    std::ranges::transform(waits, parts.begin(), named_count);
    return joined(parts, " ");
  }
  const int immediate = isa::encode_waits(chip, mnemonic, waits).value_or(0);
  if (mnemonic.starts_with("s_waitcnt_")) return formatted("null, {}", immediate);
  return mnemonic.ends_with("cnt_dscnt") ? formatted("{:#x}", immediate) : std::to_string(immediate);
}

/// What stands between the brackets after the last `name` in `text`.
std::optional<TextRange> bracketed_count(std::string_view text, std::string_view name) {
  const size_t at = text.rfind(name);
  const size_t open = at == std::string_view::npos ? at : text.find('(', at);
  if (open == std::string_view::npos || word_from(text, at).in(text) != name) return std::nullopt;
  int depth = 0;
  for (size_t end = open; end < text.size(); ++end) {
    depth += text[end] == '(' ? 1 : text[end] == ')' ? -1 : 0;
    if (depth == 0) return TextRange::between(open + 1, end);
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> spelled_waits(const isa::Chip& chip, const Counts& counts) {
  std::vector<isa::Wait> left = counts.waits();
  std::vector<std::string> lines;
  const auto take = [&](std::string_view mnemonic, size_t fewest) {
    const std::vector<isa::Counter> fields = isa::counters_of(chip, mnemonic);
    const auto fits = [&](isa::Wait wait) { return std::ranges::count(fields, wait.counter) > 0; };
    std::vector<isa::Wait> taken;
    std::ranges::copy_if(left, std::back_inserter(taken), fits);
    if (taken.size() < fewest) return;
    std::erase_if(left, fits);
    lines.push_back(formatted("{} {}", mnemonic, wait_operands(chip, mnemonic, taken)));
  };
  take("s_waitcnt", 1);
  take("s_waitcnt_vscnt", 1);
  take("s_wait_loadcnt_dscnt", 2);
  for (const isa::Wait wait : left) lines.push_back(formatted("s_wait_{} {}", isa::name_of(wait.counter), wait.count));
  return lines;
}

std::string quoted_waits(const isa::Chip& chip, const Counts& counts) {
  std::vector<std::string> lines = spelled_waits(chip, counts);
  for (std::string& line : lines) line = formatted("'{}'", line);
  return listed(lines, "and");
}

std::vector<SpanEdit> recounting(flow::Flow& flow, Index step, const Counts& changes) {
  const Program& program = flow.program();
  const isa::Chip& chip = *program.target.chip;
  const std::string_view mnemonic = flow.code().mnemonic(step);
  const flow::waits::Operation& operation = flow.shared<flow::waits::Operations>()[step];
  const std::span<const Operand> operands = program.operands_of(flow.code().form(step));
  if (!operation.is_wait || operation.has_variable_count || operands.empty() ||
      !isa::encode_waits(chip, mnemonic, changes.waits()))
    return {};
  const Span statement = flow.code()[step].span;
  const std::string_view text = program.text(statement);
  const auto place_of = [&](TextRange range) { return Span{statement.buffer, range.shifted(statement.range.begin)}; };
  const TextRange all{operands.front().range.begin, operands.back().range.end};
  const auto is_named = [&](isa::Counter counter) { return bracketed_count(text, isa::name_of(counter)).has_value(); };
  if (contains(text, "_sat") || std::ranges::none_of(isa::counters_of(chip, mnemonic), is_named)) {
    Counts counts = operation.waits;
    for (const isa::Wait wait : changes.waits()) counts.set(wait.counter, wait.count);
    return {{place_of(all), wait_operands(chip, mnemonic, counts.waits())}};
  }
  std::vector<SpanEdit> edits;
  std::string added;
  for (const isa::Wait wait : changes.waits()) {
    if (const std::optional<TextRange> count = bracketed_count(text, isa::name_of(wait.counter))) {
      edits.push_back({place_of(*count), std::to_string(wait.count)});
    } else {
      added += " " + named_count(wait);
    }
  }
  if (!added.empty()) edits.push_back({place_of({all.end, all.end}), added});
  return edits;
}

WaitFixer::WaitFixer(Inquiry& inquiry, flow::Flow& flow, std::map<Index, Counts> wanted)
    : inquiry_(inquiry),
      flow_(flow),
      code_(flow.code()),
      operations_(flow.shared<flow::waits::Operations>()),
      wanted_(std::move(wanted)),
      starts_node_(code_.size()) {
  for (const flow::Node& node : flow.graph().nodes()) starts_node_[node.first_step] = true;
  for (auto [step, counts] : wanted_) {
    const Index place = flow::start_of_clause(code_, step);
    Index at = step;
    while (at > place && move_up(at, counts)) --at;
    if (at == place) insertions_[place].lower(counts);
  }
  const auto is_expanded = [&](const auto& entry) { return inquiry.origins.is_expanded(code_[entry.first].span); };
  if (std::ranges::none_of(insertions_, is_expanded)) return;
  for (Index step = 0; step < code_.size(); ++step) {
    const Span span = code_[step].span;
    if (code_[step].kind != flow::StepKind::Padding && span && inquiry.origins.is_expanded(span))
      copies_[written_start(inquiry.origins, span)].steps.push_back(step);
  }
}

std::vector<SpanFix> WaitFixer::fixes_for(Index step) {
  std::vector<SpanFix> fixes;
  const auto add = [&](std::optional<SpanFix> fix) {
    if (fix) fixes.push_back(std::move(*fix));
  };
  add(tightening(step));
  const Index place = flow::start_of_clause(code_, step);
  if (!insertions_.contains(place)) return fixes;
  if (!inquiry_.origins.is_expanded(code_[place].span)) {
    if (may_insert_before(place)) add(insertion(code_[place].span, insertions_.at(place)));
    return fixes;
  }
  Copies& copies = copies_of(place);
  if (!copies.all_want || !copies.can_grow) add(insertion_before_call(place));
  add(insertion_in_copies(place, copies));
  return fixes;
}

/// Makes `counts`, which are enough before `step`, enough before the step in front of it. False if none would be.
bool WaitFixer::move_up(Index step, Counts& counts) const {
  if (step == 0 || starts_node_[step] || !code_[step - 1].is_known()) return false;
  for (const flow::waits::Queue queue : operations_[step - 1].queues) {
    const isa::Counter counter = operations_.counter_of(queue);
    if (counts[counter] == 0) return false;
    if (counts.has(counter)) counts.set(counter, counts[counter] - 1);
  }
  return true;
}

bool WaitFixer::may_insert_before(Index step) {
  return flow::start_of_clause(code_, step) == step && flow::can_insert_before(flow_, step);
}

std::optional<WaitFixer::WeakWait> WaitFixer::weak_wait_before(Index step) const {
  Counts counts = wanted_.at(step);
  bool is_adjacent = true;
  for (Index at = step; step - at < most_steps_to_wait && move_up(at, counts); --at) {
    const flow::waits::Operation& earlier = operations_[at - 1];
    is_adjacent = is_adjacent && earlier.is_wait;
    if (!earlier.is_wait) continue;
    const std::vector<isa::Wait> waits = counts.waits();
    const bool is_about_it =
        std::ranges::any_of(waits, [&](isa::Wait wait) { return earlier.waits.has(wait.counter); });
    if ((!is_about_it && !is_adjacent) ||
        !isa::encode_waits(*inquiry_.program.target.chip, code_.mnemonic(at - 1), waits))
      continue;
    counts.lower(earlier.waits);
    return WeakWait{at - 1, counts};
  }
  return std::nullopt;
}

std::optional<SpanFix> WaitFixer::tightening(Index step) {
  const std::optional<WeakWait> weak = weak_wait_before(step);
  if (!weak) return std::nullopt;
  Counts changes;
  for (const isa::Wait wait : weak->enough.waits()) {
    if (wait.count != operations_[weak->step].waits[wait.counter]) changes.set(wait.counter, wait.count);
  }
  std::vector<SpanEdit> edits = recounting(flow_, weak->step, changes);
  if (edits.empty()) return std::nullopt;
  return SpanFix{formatted("tighten the wait to {}", quoted_waits(*inquiry_.program.target.chip, weak->enough)),
                 FixSafety::Safe, std::move(edits)};
}

SpanFix WaitFixer::insertion(Span statement, const Counts& counts, std::string_view where) const {
  const isa::Chip& chip = *inquiry_.program.target.chip;
  return {formatted("insert {}{}", quoted_waits(chip, counts), where),
          FixSafety::Safe,
          {{{statement.buffer, {statement.range.begin, statement.range.begin}},
            joined(spelled_waits(chip, counts), "\n") + "\n"}}};
}

std::optional<SpanFix> WaitFixer::insertion_before_call(Index step) {
  const Program& program = inquiry_.program;
  Index outermost = code_[step].span.buffer;
  while (inquiry_.origins.is_expanded(program.buffers[outermost].call))
    outermost = program.buffers[outermost].call.buffer;
  if (program.buffers[outermost].kind != BufferKind::Macro) return std::nullopt;
  Index first = step;
  Counts counts = insertions_.at(step);
  for (; first > 0 && code_[first - 1].span && descends_from(program, code_[first - 1].span, outermost); --first) {
    if (step - first == most_steps_to_wait || !move_up(first, counts)) return std::nullopt;
  }
  // A label here may be the macro's own, and a jump to it would pass the wait by.
  if ((starts_node_[first] && code_[first].is_labelled) || !may_insert_before(first)) return std::nullopt;
  return insertion(program.buffers[outermost].call, counts, " before the call");
}

WaitFixer::Copies& WaitFixer::copies_of(Index step) {
  Copies& copies = copies_[written_start(inquiry_.origins, code_[step].span)];
  if (!copies.counts.empty()) return copies;
  for (const Index copy : copies.steps) {
    const auto wanted = insertions_.find(copy);
    if (wanted != insertions_.end()) copies.counts.lower(wanted->second);
    copies.all_want = copies.all_want && wanted != insertions_.end();
    copies.can_grow = copies.can_grow && may_insert_before(copy);
  }
  return copies;
}

/// A wait does no harm in an expansion that needs none, so the strictest of them serves all. Written text is edited
/// only if every copy asks for it, and the first fix asks for them all.
std::optional<SpanFix> WaitFixer::insertion_in_copies(Index step, Copies& copies) {
  if (!copies.can_grow) return std::nullopt;
  SpanFix fix = insertion(code_[step].span, copies.counts);
  if (std::exchange(copies.has_fix, true)) return fix;
  const std::string text = fix.edits[0].text;
  for (const Index copy : copies.steps) {
    const Span span = code_[copy].span;
    if (copy != step) fix.edits.push_back({{span.buffer, {span.range.begin, span.range.begin}}, text});
  }
  return fix;
}

}  // namespace gfxasm
