#include "ide/probe.h"

#include <algorithm>

#include "base/format.h"
#include "base/strings.h"
#include "lint/check_line.h"
#include "lint/own_assembler/lone_line.h"

namespace gfxasm {
namespace {

Result<ProbeAnswer> ask(const ProbeRequest& request, const isa::Target& target, Assembler& assembler) {
  if (request.own_assembler) {
    own_assembler::Tool tool(*request.own_assembler);
    const Result<TrialResult> result = try_line(tool, {request.line, request.symbols}, target);
    if (!result) return result.error();
    return ProbeAnswer{target, result->bytes, result->refusal};
  }
  const Result<LineCheck> check = check_line(request.line, target, request.symbols, assembler, request.true16);
  if (!check) return check.error();
  return ProbeAnswer{target, check->bytes, check->bytes.empty() ? check->diagnostics.at(0).message : ""};
}

Result<ProbeAnswer> ask_in_some_wave_size(const ProbeRequest& request, isa::Target target, Assembler& assembler) {
  if (request.wave_size) {
    const Result<isa::Target> sized = isa::with_wave_size(target, *request.wave_size);
    return sized ? ask(request, *sized, assembler) : ProbeAnswer{.target = target, .refusal = sized.error().message};
  }
  Result<ProbeAnswer> answer = ask(request, target, assembler);
  target.wave_size = target.chip->wave_sizes().back();
  if (!answer || answer->is_accepted() || target == answer->target) return answer;
  Result<ProbeAnswer> other = ask(request, target, assembler);
  return other && other->is_accepted() ? other : answer;
}

/// A message names the chip that it is about, which would keep chips that agree apart.
std::string with_chip_left_out(const ProbeAnswer& answer) {
  std::string message = answer.refusal;
  const std::string_view name = answer.target.chip->name;
  for (size_t at = message.find(name); at != std::string::npos; at = message.find(name, at + 1)) {
    message.replace(at, name.size(), "this target");
  }
  return message;
}

BulletList grouped(const std::vector<ProbeAnswer>& answers, bool is_accepted) {
  std::vector<std::pair<std::string, std::vector<const isa::Chip*>>> groups;
  for (const ProbeAnswer& answer : answers) {
    if (answer.is_accepted() != is_accepted) continue;
    const bool is_default_size = answer.target.wave_size == answer.target.chip->default_wave_size();
    const std::string outcome =
        is_accepted ? hex_bytes(answer.bytes) + (is_default_size ? "" : ", in wave64") : with_chip_left_out(answer);
    auto group = std::ranges::find(groups, outcome, &decltype(groups)::value_type::first);
    if (group == groups.end()) group = groups.emplace(groups.end(), outcome, std::vector<const isa::Chip*>());
    group->second.push_back(answer.target.chip);
  }
  BulletList list;
  for (const auto& [outcome, chips] : groups)
    list.items.emplace_back(formatted("{}: {}", isa::summary_of(chips), outcome));
  return list;
}

}  // namespace

Result<std::vector<ProbeAnswer>> probe(const ProbeRequest& request, Assembler& assembler, const std::stop_token& stop) {
  std::vector<isa::Target> targets = request.targets;
  if (targets.empty()) std::ranges::transform(isa::chips(), std::back_inserter(targets), isa::default_target);
  std::vector<ProbeAnswer> answers;
  for (const isa::Target& target : targets) {
    if (stop.stop_requested()) return Error{"asking every target takes too long"};
    Result<ProbeAnswer> answer = ask_in_some_wave_size(request, target, assembler);
    if (!answer) return answer.error();
    answers.push_back(std::move(*answer));
  }
  return answers;
}

Page page_of(const std::vector<ProbeAnswer>& answers) {
  Page page;
  for (const bool is_accepted : {true, false}) {
    BulletList list = grouped(answers, is_accepted);
    if (list.items.empty()) continue;
    page.add(Text().strong(is_accepted ? "Accepted by" : "Refused by"));
    page.add(std::move(list));
  }
  return page;
}

}  // namespace gfxasm
