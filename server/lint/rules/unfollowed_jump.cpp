#include <map>

#include "flow/flow.h"
#include "lint/flow_places.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

std::vector<Finding> find_unfollowed_jump(Inquiry& /*inquiry*/, flow::Flow& flow, const Settings& /*settings*/) {
  std::map<Index, std::string_view> messages;
  for (const flow::Node& node : flow.graph().nodes()) {
    if (node.exit == flow::Exit::Lost)
      messages[node.last_step()] =
          "gfxasm cannot follow this jump, so waits, hazards and banks are not checked across it";
    if (node.opaque_call == flow::OpaqueCall::Lost)
      messages[node.last_step()] =
          "gfxasm cannot follow this call, so waits, hazards and banks are not checked across it";
  }
  std::vector<Finding> findings;
  findings.reserve(messages.size());
  for (const auto& [step, message] : messages) {
    findings.push_back({.place = place_of_mnemonic(flow.code(), step),
                        .statement = flow.code()[step].span,
                        .message = std::string(message),
                        .blame = Blame::Body});
  }
  return findings;
}

}  // namespace

extern const Rule unfollowed_jump{
    .id = "unfollowed-jump",
    .severity = Severity::Hint,
    .summary = "The target of a jump or a call cannot be worked out.",
    .why =
        "gfxasm follows an address from `s_getpc_b64` through copies and sums with constants. It cannot follow one "
        "that is loaded, or that has a run-time offset. The code behind such a jump is checked on its own, as if "
        "nothing were in flight, so silence proves less there.",
    .example = {.bad = "s_getpc_b64 s[4:5]\ns_add_u32 s4, s4, s6\ns_addc_u32 s5, s5, 0\ns_setpc_b64 s[4:5]\ns_endpgm\n",
                .good =
                    "s_getpc_b64 s[4:5]\ns_add_u32 s4, s4, 12\ns_addc_u32 s5, s5, 0\ns_setpc_b64 s[4:5]\ns_endpgm\n"},
    .check_flow = find_unfollowed_jump,
};

}  // namespace gfxasm::rules
