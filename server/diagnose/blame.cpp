#include "diagnose/blame.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/lexical.h"
#include "program/trial.h"

namespace gfxasm {
namespace {

/// If this many different calls all fail and none succeeds, they are not all wrong: the macro is.
constexpr size_t calls_that_prove_the_macro_wrong = 3;
constexpr size_t most_experiments = 200;

/// The findings of one rule on one written statement.
struct Group {
  std::vector<size_t> members;
  std::set<Span> failing_statements;
  bool has_success = false;
  /// The written calls through which the statement succeeded.
  std::set<PlaceKey> successful_calls;
};

class Judge {
 public:
  Judge(Inquiry& inquiry, const std::vector<Finding>& findings)
      : inquiry_(inquiry), origins_(inquiry.origins), findings_(findings), verdicts_(findings.size()) {}

  std::vector<Verdict> judge() {
    for (size_t index = 0; index < findings_.size(); ++index) classify(index);
    if (!groups_.empty()) find_successes();
    for (const auto& [statement, by_rule] : groups_) {
      for (const auto& [rule, group] : by_rule) judge_group(group);
    }
    return std::move(verdicts_);
  }

 private:
  Verdict verdict_at(Span span, bool is_in_call) { return {origins_.written(span), span, is_in_call}; }

  void classify(size_t index) {
    const Finding& finding = findings_[index];
    if (!finding.place) {
      verdicts_[index].place = {inquiry_.program.files[0], {}};
      return;
    }
    verdicts_[index] = verdict_at(finding.place, false);
    if (!origins_.is_expanded(finding.place)) return;
    Group& group = groups_[key_of(written_statement(finding.statement))][finding.rule];
    group.members.push_back(index);
    group.failing_statements.insert(finding.statement);
  }

  void find_successes() {
    const Program& program = inquiry_.program;
    for (const Instruction& instruction : program.instructions) {
      if (!origins_.is_expanded(instruction.span)) continue;
      const auto found = groups_.find(key_of(written_statement(instruction.span)));
      if (found == groups_.end()) continue;
      for (auto& [rule, group] : found->second) {
        if (group.failing_statements.contains(instruction.span)) continue;
        group.has_success = true;
        for (Span call = program.buffers[instruction.span.buffer].call; call;
             call = program.buffers[call.buffer].call) {
          group.successful_calls.insert(key_of(written_statement(call)));
        }
      }
    }
  }

  Span innermost_call(Span span) const {
    for (Span at = span; origins_.is_expanded(at); at = inquiry_.program.buffers[at.buffer].call) {
      if (inquiry_.program.buffers[at.buffer].kind == BufferKind::Macro)
        return inquiry_.program.buffers[at.buffer].call;
    }
    return span;
  }

  /// `span` in the nearest expansion that has arguments: a `.rept` has none, but the macro around it may.
  Span through_repetitions(Span span) {
    while (origins_.is_expanded(span) && inquiry_.program.buffers[span.buffer].kind != BufferKind::Macro &&
           origins_.substitutions_in(span).empty()) {
      span = origins_.in_body(span);
    }
    return span;
  }

  /// The arguments that went into `span`, as one stretch of the call; the whole call if one was left out.
  std::optional<Span> arguments_in(Span span) {
    const std::vector<Substitution> substitutions = origins_.substitutions_in(span);
    if (substitutions.empty()) return std::nullopt;
    const Span call = inquiry_.program.buffers[span.buffer].call;
    Span arguments = substitutions[0].argument;
    for (const Substitution& substitution : substitutions) {
      if (substitution.is_all_of_the_text) return substitution.argument;
      if (substitution.argument.range.empty() || !call.contains(substitution.argument)) return call;
      arguments.range = {std::min(arguments.range.begin, substitution.argument.range.begin),
                         std::max(arguments.range.end, substitution.argument.range.end)};
    }
    return arguments;
  }

  bool is_one_argument(Span span) {
    return std::ranges::any_of(origins_.substitutions_in(span), &Substitution::is_all_of_the_text);
  }

  /// An argument that was left out may have stood after the statement's last token.
  Span with_trailing_blanks(Span statement) const {
    statement.range.end = skip_blanks(inquiry_.program.buffer_text(statement.buffer), statement.range.end);
    return statement;
  }

  /// Its start alone, since its end differs with the arguments.
  FileRange written_statement(Span statement) {
    FileRange written = origins_.written({statement.buffer, {statement.range.begin, statement.range.begin + 1}});
    written.range.end = written.range.begin;
    return written;
  }

  /// True if the statement is short of an operand where the call left an argument out.
  bool lacks_argument(const Finding& finding) {
    if (finding.rule != "operand-count" && finding.rule != "invalid-syntax") return false;
    return std::ranges::any_of(origins_.substitutions_in(through_repetitions(with_trailing_blanks(finding.statement))),
                               [](const Substitution& substitution) { return substitution.argument.range.empty(); });
  }

  /// From an argument to the outermost call that is to blame for it.
  Span follow_outwards(Span argument, Span call, const Group& group) {
    while (true) {
      const Span span = through_repetitions(argument);
      const std::optional<Span> outer = arguments_in(span);
      if (!outer || (!is_one_argument(span) && !group.successful_calls.contains(key_of(written_statement(call)))))
        return argument;
      call = inquiry_.program.buffers[span.buffer].call;
      argument = *outer;
    }
  }

  /// Where the finding would land if a call were to blame.
  std::optional<Span> suspect_of(const Finding& finding, const Group& group) {
    if (finding.blame == Blame::Body) return std::nullopt;
    if (finding.blame == Blame::Call || lacks_argument(finding)) return innermost_call(finding.place);
    Span span = through_repetitions(finding.place);
    std::optional<Span> arguments = arguments_in(span);
    // An argument can be the cause while the assembler points elsewhere, as with two scalars on the constant bus.
    if (!arguments && inquiry_.uses.uses_in(finding.place).empty()) {
      span = through_repetitions(finding.statement);
      if (group.has_success) arguments = arguments_in(span);
    }
    if (!arguments) return std::nullopt;
    return follow_outwards(*arguments, inquiry_.program.buffers[span.buffer].call, group);
  }

  /// True if the statement assembles with a harmless number for each argument in the part at fault.
  bool harmless_arguments_help(const Finding& finding) {
    const std::string_view text = inquiry_.program.buffer_text(finding.statement.buffer);
    const Span span = through_repetitions(finding.place);
    if (finding.severity != Severity::Error || span.buffer != finding.place.buffer ||
        text[finding.statement.range.begin] == '.' || ++experiments_ > most_experiments) {
      return true;
    }
    std::vector<Trial> trials;
    for (const std::string_view number : {"0", "4"}) {
      Trial trial{.symbols = inquiry_.uses.values_in(finding.statement)};
      Offset copied = finding.statement.range.begin;
      for (const ExpansionPiece& piece : origins_.pieces_in(span)) {
        if (!piece.argument || !finding.statement.range.contains(piece.expanded)) continue;
        trial.text += TextRange{copied, piece.expanded.begin}.in(text);
        // An argument that is no number, such as a piece of a name, cannot be judged this way.
        if (!is_digit(text[piece.expanded.begin]) && inquiry_.uses.uses_in({span.buffer, piece.expanded}).empty())
          return true;
        trial.text += number;
        copied = piece.expanded.end;
      }
      trial.text += TextRange{copied, finding.statement.range.end}.in(text);
      trials.push_back(std::move(trial));
    }
    const auto results = run_trials(inquiry_.assembler, inquiry_.program.target, trials, inquiry_.stop);
    return results && std::ranges::any_of(*results, &TrialResult::is_accepted);
  }

  void judge_group(const Group& group) {
    std::vector<std::optional<Span>> suspects;
    std::set<PlaceKey> suspected_places;
    for (const size_t member : group.members) {
      suspects.push_back(suspect_of(findings_[member], group));
      if (suspects.back()) suspected_places.insert(key_of(origins_.written(*suspects.back())));
    }
    const Finding& first = findings_[group.members[0]];
    const bool calls_are_to_blame =
        !suspected_places.empty() && (first.blame == Blame::Call || group.has_success ||
                                      (suspected_places.size() < calls_that_prove_the_macro_wrong &&
                                       (lacks_argument(first) || is_one_argument(through_repetitions(first.place)) ||
                                        harmless_arguments_help(first))));
    for (size_t index = 0; index < suspects.size(); ++index) {
      Verdict& verdict = verdicts_[group.members[index]];
      if (calls_are_to_blame && suspects[index])
        verdict = verdict_at(*suspects[index], *suspects[index] != verdict.span);
    }
  }

  Inquiry& inquiry_;
  Origins& origins_;
  const std::vector<Finding>& findings_;
  std::vector<Verdict> verdicts_;
  std::map<PlaceKey, std::map<std::string_view, Group>> groups_;
  size_t experiments_ = 0;
};

}  // namespace

std::vector<Verdict> assign_blame(Inquiry& inquiry, const std::vector<Finding>& findings) {
  return Judge(inquiry, findings).judge();
}

}  // namespace gfxasm
