#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "ide/probe.h"
#include "worker/supervised_assembler.h"

namespace gfxasm::cli {
namespace {

Json json_of(const std::vector<ProbeAnswer>& answers) {
  Json json{{"accepted", Json::array()}, {"rejected", Json::array()}};
  for (const ProbeAnswer& answer : answers) {
    Json entry{{"target", answer.target.id()}, {"wave", answer.target.wave_size}};
    entry[answer.is_accepted() ? "bytes" : "message"] = answer.is_accepted() ? hex_bytes(answer.bytes) : answer.refusal;
    json[answer.is_accepted() ? "accepted" : "rejected"].push_back(std::move(entry));
  }
  return json;
}

}  // namespace

ExitStatus run_probe(const Invocation& invocation) {
  const Settings& settings = invocation.settings;
  ProbeRequest request{.line = std::string(trimmed(joined(invocation.arguments, " "))), .symbols = settings.defines};
  if (settings.targets) request.targets = settings.targets->value;
  if (settings.wave_size) request.wave_size = settings.wave_size->value;
  request.own_assembler = settings.assembler;
  if (settings.true16) request.true16 = settings.true16->value;
  const Result<std::vector<ProbeAnswer>> answers = probe(request, *worker::make_supervised_assembler());
  if (!answers) return fail(answers.error().message);
  if (invocation.format == Format::Json) {
    Json json = json_of(*answers);
    if (settings.assembler) json["assembler"] = *settings.assembler;
    print_json(json);
  } else {
    if (settings.assembler)
      print(to_plain_text({{Text("According to ").code(*settings.assembler).plain(":")}}) + "\n\n");
    print(to_plain_text(page_of(*answers)) + "\n");
  }
  return std::ranges::any_of(*answers, &ProbeAnswer::is_accepted) ? ExitStatus::Clean : ExitStatus::Findings;
}

}  // namespace gfxasm::cli
