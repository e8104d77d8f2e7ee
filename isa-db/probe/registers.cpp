#include "probe/registers.h"

#include "base/format.h"
#include "base/strings.h"
#include "probe/ranges.h"

namespace gfxasm::probe {
namespace {

// The parser holds these as code (AMDGPUAsmParser.cpp, getSpecialRegForName, LLVM 22).
constexpr std::string_view special_names =
    "vcc vcc_lo vcc_hi exec exec_lo exec_hi m0 null scc src_scc vccz src_vccz execz src_execz flat_scratch "
    "flat_scratch_lo flat_scratch_hi xnack_mask xnack_mask_lo xnack_mask_hi tba tba_lo tba_hi tma tma_lo tma_hi pc "
    "shared_base src_shared_base shared_limit src_shared_limit private_base src_private_base private_limit "
    "src_private_limit src_flat_scratch_base_lo src_flat_scratch_base_hi pops_exiting_wave_id "
    "src_pops_exiting_wave_id lds_direct src_lds_direct";

void probe_special(Assembler& assembler, RowCollector& rows, std::string_view name) {
  std::vector<std::string_view> widths;
  std::string printed;
  const auto try_read = [&](std::string_view bits, std::string_view start) {
    if (!assembler.encode(formatted("{}, {}", start, name))) return;
    widths.push_back(bits);
    printed = parse_line(assembler.printed()).operands.back();
  };
  try_read("32", "v_mov_b32 v0");
  try_read("64", "s_mov_b64 s[0:1]");
  if (widths.empty()) return;
  // LLVM lets a move into `src_scc` and its kin pass, but their numbers do not fit the field of a destination.
  const bool is_writable =
      !printed.starts_with("src_") && assembler.encode(formatted("s_mov_b{} {}, 0", widths.front(), name));
  rows.add("special", name,
           formatted(" widths={} printed={}{}", joined(widths, ","), printed, is_writable ? " writable" : ""),
           assembler.target());
}

void probe_file(Assembler& assembler, RowCollector& rows, std::string_view file, std::string_view instruction) {
  const auto has = [&](std::int64_t index) {
    return assembler.encode(formatted("{} {}{}, 0", instruction, file, index)).has_value();
  };
  if (has(0)) rows.add("files", file, formatted(" count={}", find_edge(0, 2048, has) + 1), assembler.target());
}

}  // namespace

void probe_registers(Assembler& assembler, RowCollector& rows) {
  for (const std::string_view name : split(special_names, " ")) probe_special(assembler, rows, name);
  probe_file(assembler, rows, "v", "v_mov_b32");
  probe_file(assembler, rows, "a", "v_accvgpr_write_b32");
  probe_file(assembler, rows, "s", "s_mov_b32");
  probe_file(assembler, rows, "ttmp", "s_mov_b32");
}

}  // namespace gfxasm::probe
