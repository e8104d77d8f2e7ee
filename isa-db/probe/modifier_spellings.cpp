#include "probe/modifier_spellings.h"

#include <algorithm>
#include <array>

namespace gfxasm::probe {
namespace {

using enum isa::ModifierKind;

constexpr std::string_view dimensions =
    "SQ_RSRC_IMG_1D SQ_RSRC_IMG_2D SQ_RSRC_IMG_3D SQ_RSRC_IMG_CUBE SQ_RSRC_IMG_1D_ARRAY SQ_RSRC_IMG_2D_ARRAY "
    "SQ_RSRC_IMG_2D_MSAA SQ_RSRC_IMG_2D_MSAA_ARRAY";
constexpr std::string_view temporal_hints =
    "TH_LOAD_RT TH_LOAD_NT TH_LOAD_HT TH_LOAD_LU TH_LOAD_NT_RT TH_LOAD_RT_NT TH_LOAD_NT_HT TH_LOAD_BYPASS "
    "TH_STORE_RT TH_STORE_NT TH_STORE_HT TH_STORE_WB TH_STORE_NT_RT TH_STORE_RT_NT TH_STORE_NT_HT TH_STORE_NT_WB "
    "TH_STORE_BYPASS TH_ATOMIC_RT TH_ATOMIC_NT TH_ATOMIC_RETURN TH_ATOMIC_RT_RETURN TH_ATOMIC_NT_RETURN "
    "TH_ATOMIC_CASCADE_RT TH_ATOMIC_CASCADE_NT TH_DEFAULT";
constexpr std::string_view selections = "BYTE_0 BYTE_1 BYTE_2 BYTE_3 WORD_0 WORD_1 DWORD";
constexpr std::string_view matrix_formats =
    "MATRIX_FMT_FP8 MATRIX_FMT_BF8 MATRIX_FMT_FP6 MATRIX_FMT_BF6 MATRIX_FMT_FP4";
constexpr std::string_view scale_rows = "MATRIX_SCALE_ROW0 MATRIX_SCALE_ROW1";
constexpr std::string_view scale_formats = "MATRIX_SCALE_FMT_E8 MATRIX_SCALE_FMT_E5M3 MATRIX_SCALE_FMT_E4M3";
constexpr std::string_view nibbles = "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15";

constexpr auto spellings = std::to_array<ModifierSpelling>({
    // Memory.
    {"format", Integer, "format"},
    {"idxen", Flag},
    {"offen", Flag},
    {"addr64", Flag},
    {"offset", Integer, "offset", "", "offset"},
    {"inst_offset", Integer, "offset", "", "offset"},
    {"offset0", Integer, "offset0"},
    {"offset1", Integer, "offset1"},
    {"gds", Flag, "gds"},
    {"dmask", Integer, "dmask", nibbles, "", "vdata"},
    {"dim", Named, "dim", dimensions, "", "vaddr"},
    {"unorm", Flag, "unorm"},
    {"glc", Flag, "cpol"},
    {"sc0", Flag, "cpol"},
    {"slc", Flag, "cpol"},
    {"nt", Flag, "cpol"},
    {"dlc", Flag, "cpol"},
    {"scc", Flag, "cpol"},
    {"sc1", Flag, "cpol"},
    {"scale_offset", Flag, "cpol"},
    {"th", Named, "cpol", temporal_hints},
    {"scope", Named, "cpol", "SCOPE_CU SCOPE_SE SCOPE_DEV SCOPE_SYS"},
    {"nv", Flag, "cpol"},
    {"lds", Flag},
    {"r128", Flag, "r128"},
    {"a16", Flag, "r128", "", "", "vaddr"},
    {"tfe", Flag, "tfe", "", "", "vdata"},
    {"lwe", Flag, "lwe"},
    {"da", Flag, "da"},
    {"d16", Flag, "d16", "", "", "vdata"},
    // Exports and parameter loads.
    {"done", Flag},
    {"compr", Flag, "compr"},
    {"vm", Flag, "vm"},
    {"row_en", Flag},
    {"wait_vdst", Integer, "waitvdst"},
    {"wait_va_vdst", Integer, "waitvdst"},
    {"wait_vm_vsrc", Integer, "waitvsrc"},
    // Vector ALU.
    {"matrix_a_fmt", Named, "matrix_a_fmt", matrix_formats, "", "src0"},
    {"matrix_b_fmt", Named, "matrix_b_fmt", matrix_formats, "", "src1"},
    {"matrix_a_scale", Named, "matrix_a_scale", scale_rows},
    {"matrix_b_scale", Named, "matrix_b_scale", scale_rows},
    {"matrix_a_scale_fmt", Named, "matrix_a_scale_fmt", scale_formats},
    {"matrix_b_scale_fmt", Named, "matrix_b_scale_fmt", scale_formats},
    {"index_key", Integer, "index_key"},
    {"matrix_a_reuse", Flag, "matrix_a_reuse"},
    {"matrix_b_reuse", Flag, "matrix_b_reuse"},
    {"high", Flag, "high"},
    {"bitop3", Integer, "bitop3"},
    {"op_sel", List, "op_sel"},
    {"op_sel_hi", List, "op_sel_hi"},
    {"neg_lo", List, "neg_lo"},
    {"neg_hi", List, "neg_hi"},
    {"cbsz", Integer, "cbsz", "", "", "src0"},
    {"abid", Integer, "abid"},
    {"blgp", Integer, "blgp", "", "", "src1"},
    {"neg", List, "blgp"},
    {"byte_sel", Integer, "byte_sel"},
    {"scale_sel", Integer, "scale_sel"},
    {"clamp", Flag, "clamp"},
    {"mul", Integer, "omod", "1 2 4", "omod"},
    {"div", Integer, "omod", "1 2", "omod"},
    {"wait_exp", Integer, "waitexp"},
    {"dst_sel", Named, "dst_sel", selections},
    {"dst_unused", Named, "dst_unused", "UNUSED_PAD UNUSED_SEXT UNUSED_PRESERVE"},
    {"src0_sel", Named, "src0_sel", selections},
    {"src1_sel", Named, "src1_sel", selections},
    {"dpp8", List, "dpp8"},
    {"quad_perm", List, "dpp_ctrl", "", "dpp_ctrl"},
    {"row_shl", Integer, "dpp_ctrl", "", "dpp_ctrl"},
    {"row_shr", Integer, "dpp_ctrl", "", "dpp_ctrl"},
    {"row_ror", Integer, "dpp_ctrl", "", "dpp_ctrl"},
    {"wave_shl", Integer, "dpp_ctrl", "", "dpp_ctrl"},
    {"wave_rol", Integer, "dpp_ctrl", "", "dpp_ctrl"},
    {"wave_shr", Integer, "dpp_ctrl", "", "dpp_ctrl"},
    {"wave_ror", Integer, "dpp_ctrl", "", "dpp_ctrl"},
    {"row_mirror", Flag, "dpp_ctrl", "", "dpp_ctrl"},
    {"row_half_mirror", Flag, "dpp_ctrl", "", "dpp_ctrl"},
    {"row_bcast", Integer, "dpp_ctrl", "15 31", "dpp_ctrl"},
    {"row_newbcast", Integer, "dpp_ctrl", "", "dpp_ctrl"},
    {"row_share", Integer, "dpp_ctrl", "", "dpp_ctrl"},
    {"row_xmask", Integer, "dpp_ctrl", "", "dpp_ctrl"},
    {"row_mask", Integer, "row_mask"},
    {"bank_mask", Integer, "bank_mask"},
    {"bound_ctrl", Integer, "bound_ctrl", "0 1"},
    {"fi", Integer, "fi", "0 1"},
});

}  // namespace

std::span<const ModifierSpelling> modifier_spellings() {
  return spellings;
}

bool goes_last(std::string_view mnemonic, const ModifierSpelling& spelling) {
  return mnemonic == "buffer_store_lds_dword" && spelling.slot == "cpol";
}

const ModifierSpelling* find_spelling(std::string_view name) {
  const auto found = std::ranges::find(spellings, name, &ModifierSpelling::name);
  return found == spellings.end() ? nullptr : &*found;
}

}  // namespace gfxasm::probe
