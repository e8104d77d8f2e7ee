#include "ide/words/code_words.h"

#include <algorithm>

#include "flow/flow.h"

namespace gfxasm {
namespace {

constexpr Index least_steps_of_dead_code = 16;

/// For each step, whether it is code.
class StepsOfCode {
 public:
  explicit StepsOfCode(flow::Flow& flow) : code_(flow.code()), is_code_(code_.size()) {
    for (const flow::Node& node : flow.graph().nodes()) {
      std::fill(is_code_.begin() + node.first_step, is_code_.begin() + node.end_step, true);
      has_lost_jump_ = has_lost_jump_ || node.exit == flow::Exit::Lost || node.opaque_call == flow::OpaqueCall::Lost;
    }
    for (Index first = 0; first < code_.size();) first = is_code_[first] ? first + 1 : judge_gap(first);
  }

  bool holds(const Instruction& decoded) const {
    const Index step = code_.step_of(decoded);
    return step != no_index && is_code_[step];
  }

 private:
  /// Small numbers decode too, but real code has next to none of them.
  bool is_plausible(Index step) const {
    return code_[step].is_known() && (code_.form(step).bytes()[3] | code_.form(step).bytes()[2]) != 0;
  }

  bool ends_code(Index step) const {
    const flow::Transfer transfer = code_[step].transfer;
    const Index next = code_.next(step);
    return transfer == flow::Transfer::End || transfer == flow::Transfer::Branch ||
           transfer == flow::Transfer::IndirectJump || (next != no_index && is_code_[next]);
  }

  /// Real kernels have stretches that no known path reaches: padding, dead branches and the targets of computed jumps.
  /// A table has a label or follows the end of the program, so it takes more to count such a stretch as code.
  /// Returns the step after the gap.
  Index judge_gap(Index first) {
    Index end = first;
    Index sure_end = first;
    bool is_all_plausible = true;
    for (; end < code_.size() && !is_code_[end] && (end == first || code_.next(end - 1) == end); ++end) {
      is_all_plausible = is_all_plausible && is_plausible(end);
      if (is_all_plausible && ends_code(end)) sure_end = end + 1;
    }
    const bool may_be_table =
        code_[first].is_labelled || first == 0 || code_[first - 1].transfer == flow::Transfer::End;
    if (!may_be_table || has_lost_jump_ || sure_end - first >= least_steps_of_dead_code)
      std::fill(is_code_.begin() + first, is_code_.begin() + sure_end, true);
    return end;
  }

  const flow::Code& code_;
  std::vector<bool> is_code_;
  bool has_lost_jump_ = false;
};

Address end_of_data(const CodeData& data) {
  return {data.address.section, data.address.offset_bytes + data.bytes.count};
}

std::vector<const Instruction*> decoded_in(const Program& program, const StepsOfCode& steps, const CodeData& data) {
  const auto end_of = [&](const Instruction& each) {
    return Address{each.address.section, each.address.offset_bytes + program.form_of(each).size_bytes};
  };
  std::vector<const Instruction*> found;
  for (auto each = std::ranges::upper_bound(program.decoded, data.address, {}, end_of);
       each != program.decoded.end() && each->address < end_of_data(data); ++each) {
    if (steps.holds(*each)) found.push_back(&*each);
  }
  return found;
}

}  // namespace

std::vector<CodeWords> code_words_in(Snapshot& snapshot, const SourcePtr& file, TextRange range) {
  std::vector<CodeWords> found;
  if (!snapshot.has_program() || snapshot.program().decoded.empty()) return found;
  const Program& program = snapshot.program();
  for (const CodeData& data : program.code_data) {
    const FileRange place = snapshot.origins().written(data.span);
    if (place.file != file || place.range.end < range.begin || range.end < place.range.begin) continue;
    CodeWords words{&data, decoded_in(program, snapshot.analysis().flow->shared<StepsOfCode>(), data)};
    if (!words.instructions.empty()) found.push_back(std::move(words));
  }
  return found;
}

}  // namespace gfxasm
