#include "ide/waits.h"

#include <set>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "flow/waits/wait_effects.h"
#include "ide/navigation/readings.h"
#include "ide/pressure/step_places.h"

namespace gfxasm {
namespace {

using flow::waits::Pending;
using flow::waits::WaitEffect;
using flow::waits::WaitEffects;

constexpr size_t most_listed_operations = 12;
constexpr size_t most_listed_waits = 4;
constexpr size_t most_ready_ranges = 4;
/// Each expansion of an operation searches all the waits.
constexpr size_t most_linked_expansions = 64;

/// `no_index` unless the instruction waits or is counted. So no analysis runs for any other.
Index counted_step_of(Snapshot& snapshot, const Instruction& instruction) {
  flow::Flow& flow = *snapshot.analysis().flow;
  const Index step = flow.code().step_of(instruction);
  if (step == no_index) return no_index;
  const flow::waits::Operation& operation = flow.shared<flow::waits::Operations>()[step];
  return operation.is_wait || !operation.waits.empty() || !operation.queues.empty() ? step : no_index;
}

class WaitPage {
 public:
  WaitPage(Snapshot& snapshot, const SourcePtr& seen_from)
      : snapshot_(snapshot),
        flow_(*snapshot.analysis().flow),
        operations_(flow_.shared<flow::waits::Operations>()),
        seen_from_(seen_from) {}

  Page of_wait(const WaitEffect& effect) const {
    Page page;
    add_list(page, "Completes", effect.completed, false);
    add_list(page, "Still in flight", effect.in_flight, true);
    if (effect.is_partial) page.add(Text("More may be in flight here than could be followed."));
    return page;
  }

  Page of_operation(Index step) const {
    const std::vector<Index> waits = flow_.shared<WaitEffects>().waits_for(step);
    if (waits.empty()) {
      std::vector<std::string> counters;
      for (const flow::waits::Queue queue : operations_[step].queues) {
        if (!holds_sources(queue) || counters.empty())
          counters.emplace_back(isa::name_of(operations_.counter_of(queue)));
      }
      return {{Text(formatted("Counts on {}. No wait that covers it was found.", listed(counters, "and")))}};
    }
    Text text = Text().strong("Covered by");
    for (size_t index = 0; index < std::min(waits.size(), most_listed_waits); ++index)
      text.plain(index == 0 ? " " : ", and by ")
          .code(text_of_step(snapshot_, waits[index]))
          .plain(" on " + place_of(waits[index]));
    if (waits.size() > most_listed_waits) text.plain(formatted(", and by {} more", waits.size() - most_listed_waits));
    return {{text.plain(".")}};
  }

 private:
  /// In a macro, with the outermost call: the same line may stand for many operations.
  std::string place_of(Index step) const {
    Origins& origins = snapshot_.origins();
    const Span span = flow_.code()[step].span;
    std::string place = navigation::line_and_file(origins.written(span), seen_from_);
    std::vector<OriginStep> steps = origins.steps_to(span);
    std::erase_if(steps, [](const OriginStep& each) { return each.kind != BufferKind::Macro; });
    if (!steps.empty()) place += formatted(" (from {})", navigation::line_and_file(steps.back().place, seen_from_));
    return place;
  }

  Text item_of(std::span<const Pending> parts, bool shows_counts) const {
    const Pending& first = parts.front();
    Text item = Text().code(flow_.code().mnemonic(first.step));
    std::set<std::string> named;
    flow::waits::Counts counts;
    for (const Pending& part : parts) {
      if (holds_sources(part.queue) != holds_sources(first.queue)) continue;
      counts.lower(operations_.counter_of(part.queue), part.count);
      if (part.registers.count == 0 || !named.insert(name_of(part.registers)).second) continue;
      item.plain(named.size() > 1            ? ", "
                 : holds_sources(part.queue) ? " reading "
                                             : " to ")
          .code(name_of(part.registers));
    }
    item.plain(", " + place_of(first.step) + (first.is_earlier_round ? ", from the round before" : ""));
    if (!shows_counts) return item;
    std::vector<std::string> needs;
    for (const isa::Wait wait : counts.waits())
      needs.push_back(formatted("{} {}", isa::name_of(wait.counter), wait.count));
    return item.plain(": needs " + listed(needs, "and"));
  }

  void add_list(Page& page, std::string_view heading, std::span<const Pending> all, bool shows_counts) const {
    BulletList list;
    size_t count = 0;
    for (auto at = all.begin(); at != all.end();) {
      const auto end = std::find_if(at, all.end(), [&](const Pending& each) {
        return each.step != at->step || each.is_earlier_round != at->is_earlier_round;
      });
      if (++count <= most_listed_operations) list.items.push_back(item_of({at, end}, shows_counts));
      at = end;
    }
    if (count > most_listed_operations)
      list.items.emplace_back(formatted("and {} more", count - most_listed_operations));
    page.add(Text().strong(heading).plain(count == 0 ? ": nothing." : ":"));
    if (count > 0) page.add(std::move(list));
  }

  Snapshot& snapshot_;
  flow::Flow& flow_;
  const flow::waits::Operations& operations_;
  const SourcePtr& seen_from_;
};

/// Neighbours become one range.
std::vector<Register> merged_ranges(std::vector<Register> all) {
  std::ranges::sort(all, {}, [](Register each) { return std::pair(each.file, each.first); });
  std::vector<Register> ranges;
  for (Register each : all) {
    each.half = RegisterHalf::Whole;
    if (ranges.empty() || ranges.back().file != each.file || ranges.back().first + ranges.back().count < each.first) {
      ranges.push_back(each);
    } else {
      ranges.back().count = std::max<int>(ranges.back().count, each.first + each.count - ranges.back().first);
    }
  }
  return ranges;
}

}  // namespace

Page page_on_waits(Snapshot& snapshot, const Instruction& instruction, const SourcePtr& seen_from) {
  const Index step = counted_step_of(snapshot, instruction);
  if (step == no_index) return {};
  flow::Flow& flow = *snapshot.analysis().flow;
  const WaitPage page(snapshot, seen_from);
  if (const WaitEffect* const effect = flow.shared<WaitEffects>().of(step)) return page.of_wait(*effect);
  const flow::waits::Operation& operation = flow.shared<flow::waits::Operations>()[step];
  return operation.queues.empty() ? Page() : page.of_operation(step);
}

std::vector<navigation::Occurrence> wait_partners_at(Snapshot& snapshot, const Cursor& cursor) {
  using navigation::Usage;
  if (!snapshot.has_program()) return {};
  const Program& program = snapshot.program();
  flow::Flow& flow = *snapshot.analysis().flow;
  const auto mnemonic_of = [&](Span span) {
    return snapshot.origins().written({span.buffer, word_from(program.buffer_text(span.buffer), span.range.begin)});
  };
  std::map<Index, Usage> steps;
  const auto instructions = instructions_at(program, snapshot.origins(), *cursor.file, cursor.offset);
  for (const Instruction* const instruction :
       std::span(instructions).first(std::min(instructions.size(), most_linked_expansions))) {
    const Index step = counted_step_of(snapshot, *instruction);
    if (step == no_index || !mnemonic_of(instruction->span).range.touches(cursor.offset)) continue;
    const WaitEffects& effects = flow.shared<WaitEffects>();
    const WaitEffect* const effect = effects.of(step);
    steps[step] = effect != nullptr ? Usage::Read : Usage::Write;
    for (const Index wait : effects.waits_for(step)) steps[wait] = Usage::Read;
    if (effect == nullptr) continue;
    for (const Pending& pending : effect->completed) steps[pending.step] = Usage::Write;
  }
  std::vector<navigation::Occurrence> partners;
  for (const auto& [step, usage] : steps) {
    // What a macro of another file gives is shown at its call in this one.
    Span span = flow.code()[step].span;
    while (span && mnemonic_of(span).file != cursor.file) span = program.buffers[span.buffer].call;
    if (span) partners.push_back({mnemonic_of(span), usage});
  }
  const auto range_of = [](const navigation::Occurrence& each) { return each.place.range; };
  std::ranges::sort(partners, {}, range_of);
  partners.erase(std::ranges::unique(partners, {}, range_of).begin(), partners.end());
  return partners;
}

std::string registers_made_ready(Snapshot& snapshot, const Instruction& instruction) {
  const Index step = counted_step_of(snapshot, instruction);
  if (step == no_index) return {};
  flow::Flow& flow = *snapshot.analysis().flow;
  const flow::waits::Operation& operation = flow.shared<flow::waits::Operations>()[step];
  if (!operation.is_wait || operation.has_variable_count ||
      std::ranges::none_of(operation.waits.waits(), [](isa::Wait wait) { return wait.count > 0; }))
    return {};
  const WaitEffect* const effect = flow.shared<WaitEffects>().of(step);
  if (effect == nullptr) return {};
  std::vector<Register> ready;
  for (const Pending& pending : effect->completed) {
    const auto holds_it = [&](const Pending& other) {
      return !holds_sources(other.queue) && other.registers.overlaps(pending.registers);
    };
    if (pending.registers.count > 0 && !holds_sources(pending.queue) &&
        std::ranges::none_of(effect->in_flight, holds_it))
      ready.push_back(pending.registers);
  }
  const std::vector<Register> ranges = merged_ranges(std::move(ready));
  std::vector<std::string> names(std::min(ranges.size(), most_ready_ranges));
  for (size_t index = 0; index < names.size(); ++index) names[index] = name_of(ranges[index]);
  return joined(names, " ") + (ranges.size() > names.size() ? " …" : "");
}

}  // namespace gfxasm
