#include <algorithm>

#include "base/format.h"
#include "flow/argument_loads.h"
#include "flow/liveness.h"
#include "lint/kernel_findings.h"
#include "lint/rule.h"

namespace gfxasm::rules {
namespace {

/// What reaches furthest past a kernel's arguments.
struct Overreach {
  std::int64_t end_bytes = 0;
  std::string what;
  SpanNote note;
};

/// A load may be wider than what it is for, since loads come in few sizes. A compiler then goes one dword too far.
bool takes_value_past(flow::Flow& flow, const flow::ArgumentLoad& load, std::int64_t size_bytes) {
  if (load.offset_bytes >= size_bytes) return true;
  const int inside = static_cast<int>(std::min<std::int64_t>((size_bytes - load.offset_bytes + 3) / 4, 16));
  const int outside = load.destination.count - inside;
  if (outside <= (load.destination.count >= 4 ? 1 : 0)) return false;
  Register beyond = load.destination;
  beyond.first = static_cast<std::uint16_t>(beyond.first + inside);
  beyond.count = static_cast<std::uint16_t>(outside);
  return flow::is_read_after(flow, load.step, beyond);
}

Overreach declared_overreach(const DeclaredKernel& kernel) {
  Overreach furthest;
  if (const std::optional<DeclaredNumber> length = kernel.field(".amdhsa_user_sgpr_kernarg_preload_length");
      length && length->value > 0) {
    const std::int64_t end = 4 * (kernel.value(".amdhsa_user_sgpr_kernarg_preload_offset").value_or(0) + length->value);
    furthest = {end, formatted("the first {} bytes are preloaded", end), {length->statement, "the preload is here"}};
  }
  if (kernel.metadata() == nullptr) return furthest;
  for (const KernelArgument& argument : kernel.metadata()->arguments) {
    if (!argument.offset || argument.end_bytes() < furthest.end_bytes) continue;
    furthest = {argument.end_bytes(),
                formatted("{} ends at byte {}", description_of(argument), argument.end_bytes()),
                {argument.offset->statement, "the argument is here"}};
  }
  return furthest;
}

Finding short_segment(const Program& program, const DeclaredKernel& kernel, const DeclaredNumber& size,
                      const Overreach& overreach) {
  Finding finding = finding_on(size, formatted("{}, but {} gives the kernel arguments only {} bytes", overreach.what,
                                               name_of(program, size), size.value));
  finding.notes.push_back(overreach.note);
  std::vector<NewNumber> numbers{{size, overreach.end_bytes}};
  const std::optional<DeclaredNumber> field = kernel.field(".amdhsa_kernarg_size");
  if (field && field->place != size.place && field->value > 0 && field->value < overreach.end_bytes)
    numbers.push_back({*field, overreach.end_bytes});
  offer_numbers(program, finding, FixSafety::Unsafe, numbers);
  return finding;
}

std::vector<Finding> find_argument_past_segment(Inquiry& inquiry, flow::Flow& flow, const Settings& /*settings*/) {
  const std::vector<DeclaredKernel> kernels = declared_kernels(inquiry.program);
  std::vector<std::optional<DeclaredNumber>> sizes(kernels.size());
  std::ranges::transform(kernels, sizes.begin(), &DeclaredKernel::kernarg_size);
  if (std::ranges::none_of(sizes, [](const auto& size) { return size.has_value(); })) return {};
  const std::vector<flow::ArgumentLoad> loads = flow.on_feasible_paths([&](const flow::Graph& graph) {
    std::vector<flow::ArgumentLoad> found = flow::argument_loads(flow, graph, kernels);
    std::erase_if(found, [&](const flow::ArgumentLoad& load) {
      const std::optional<DeclaredNumber>& size = sizes[load.descriptor];
      return !size || load.end_bytes() <= size->value || !takes_value_past(flow, load, size->value);
    });
    return found;
  });
  std::vector<Overreach> overreaches(kernels.size());
  for (const flow::ArgumentLoad& load : loads) {
    if (load.end_bytes() <= overreaches[load.descriptor].end_bytes) continue;
    overreaches[load.descriptor] = {
        load.end_bytes(), formatted("the kernel loads bytes {} to {}", load.offset_bytes, load.end_bytes() - 1),
        note_on(flow.code(), {.step = load.step}, "they are loaded here")};
  }
  std::vector<Finding> findings;
  for (Index index = 0; index < kernels.size(); ++index) {
    const std::optional<DeclaredNumber>& size = sizes[index];
    const Overreach declared = declared_overreach(kernels[index]);
    const Overreach& furthest = declared.end_bytes >= overreaches[index].end_bytes ? declared : overreaches[index];
    if (size && furthest.end_bytes > size->value)
      findings.push_back(short_segment(inquiry.program, kernels[index], *size, furthest));
  }
  return findings;
}

}  // namespace

extern const Rule argument_past_segment{
    .id = "argument-past-segment",
    .severity = Severity::Warning,
    .summary = "A kernel loads, preloads or declares an argument beyond the size of its argument segment.",
    .why =
        "The runtime sets aside only as many bytes as `.kernarg_segment_size` or `.amdhsa_kernarg_size` says, and what "
        "lies beyond them belongs to something else. Either the size or the offset is wrong.\n\n"
        "The segment's address is followed through copies and added constants. A wide load that starts inside the "
        "segment is reported only if the code reads what came from beyond it.",
    .example = {.target = "gfx906",
                .bad = "k:\n  s_load_dwordx2 s[2:3], s[0:1], 16\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n"
                       "  .amdhsa_next_free_vgpr 4\n  .amdhsa_next_free_sgpr 8\n"
                       "  .amdhsa_user_sgpr_kernarg_segment_ptr 1\n  .amdhsa_kernarg_size 16\n.end_amdhsa_kernel\n",
                .good = "k:\n  s_load_dwordx2 s[2:3], s[0:1], 16\n  s_endpgm\n.rodata\n.amdhsa_kernel k\n"
                        "  .amdhsa_next_free_vgpr 4\n  .amdhsa_next_free_sgpr 8\n"
                        "  .amdhsa_user_sgpr_kernarg_segment_ptr 1\n  .amdhsa_kernarg_size 24\n.end_amdhsa_kernel\n"},
    .check_flow = find_argument_past_segment,
};

}  // namespace gfxasm::rules
