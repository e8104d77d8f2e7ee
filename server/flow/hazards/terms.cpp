#include "flow/hazards/terms.h"

#include <algorithm>
#include <array>

#include "base/strings.h"
#include "isa/hazards.h"
#include "program/special_sources.h"

namespace gfxasm::flow::hazards {
namespace {

using Role = FieldRole;
using File = RegisterFile;

template <typename Test>
bool any_access(const Subject& subject, Access access, Test&& test) {
  return std::ranges::any_of(subject.accesses,
                             [&](const RegisterAccess& each) { return each.access == access && test(each); });
}

bool touches(const Subject& subject, Access access, File file) {
  return any_access(subject, access, [&](const RegisterAccess& each) { return each.registers.file == file; });
}

bool reads_source(const Subject& subject, Register source) {
  return any_access(subject, Access::Read, [&](const RegisterAccess& each) { return each.registers == source; });
}

bool is_scalar(const RegisterAccess& access) {
  constexpr std::array files{File::Sgpr, File::Ttmp,        File::Vcc,      File::Exec,
                             File::M0,   File::FlatScratch, File::XnackMask};
  return std::ranges::count(files, access.registers.file) != 0;
}

bool is_mfma(const Subject& subject) {
  return subject.has(Trait::Mai) && !subject.mnemonic.starts_with("v_accvgpr") &&
         !subject.mnemonic.starts_with("v_mfma_ld_scale");
}

/// Up to gfx90a such a mnemonic has no underscore before its last word, and such an instruction counts as XDL.
bool is_sgemm(const Subject& subject) {
  return is_mfma(subject) && subject.mnemonic.ends_with("_f32");
}

bool is_xdl(const Subject& subject) {
  return is_mfma(subject) && !is_sgemm(subject) && !subject.mnemonic.starts_with("v_mfma_f64");
}

/// The formats are FP8, BF8, FP6, BF6 and FP4, in that order. MFMA keeps them in `cbsz` and `blgp`.
std::array<std::int64_t, 2> matrix_formats(const Subject& subject) {
  const bool is_mai = subject.has(Trait::Mai);
  return {subject.value(is_mai ? Role::Cbsz : Role::MatrixAFormat).value_or(0),
          subject.value(is_mai ? Role::Blgp : Role::MatrixBFormat).value_or(0)};
}

bool is_8_bit_f8f6f4(const Subject& subject) {
  return subject.mnemonic.ends_with("f8f6f4") && std::ranges::min(matrix_formats(subject)) < 2;
}

bool is_quick_on_b0(const Subject& subject) {
  if (!subject.has(Trait::Wmma)) return false;
  if (subject.mnemonic.ends_with("f8f6f4")) return std::ranges::min(matrix_formats(subject)) == 4;
  return contains(subject.mnemonic, "16x16x64_fp8") || contains(subject.mnemonic, "16x16x64_bf8");
}

bool has_first_op_sel_hi(const Subject& subject) {
  return (subject.value(Role::Source0Modifiers).value_or(0) & 8) != 0;
}

/// Values of SDWA's `dst_sel`.
constexpr std::int64_t lowest_byte = 0;
constexpr std::int64_t lower_word = 4;
constexpr std::int64_t whole_dword = 6;

bool narrows_result(const Subject& subject) {
  const std::int64_t part = subject.value(Role::DstSel).value_or(whole_dword);
  return part == lowest_byte || part == lower_word;
}

bool shifts_result(const Subject& subject) {
  if (subject.has(Trait::Sdwa))
    return subject.value(Role::DstSel).value_or(whole_dword) != whole_dword && !narrows_result(subject);
  if (!subject.has(Trait::Vop3) || subject.has(Trait::Vop3p)) return false;
  if (has_first_op_sel_hi(subject)) return true;
  const std::string_view name = subject.mnemonic;
  if (name.starts_with("v_cvt_scalef32_sr_pk_fp4_")) return true;
  const bool writes_byte = contains(name, "_sr_fp8_") || contains(name, "_sr_bf8_");
  return writes_byte && (subject.value(Role::Source2Modifiers).value_or(0) & 4) != 0;
}

/// Leaves out the old value of a destination, which a returning atomic or a partial load also reads.
bool is_source(const Subject& subject, const RegisterAccess& access) {
  return access.access == Access::Read && access.role != Role::Kept &&
         !any_access(subject, Access::Write, [&](const RegisterAccess& each) { return each.role == access.role; });
}

bool overwrites_source(const Subject& subject) {
  return any_access(subject, Access::Write, [&](const RegisterAccess& written) {
    return any_access(subject, Access::Read, [&](const RegisterAccess& read) {
      return read.registers.overlaps(written.registers) && is_source(subject, read);
    });
  });
}

bool is_lane_mask(const Subject& subject, const RegisterAccess& access) {
  constexpr auto stems = std::to_array<std::string_view>(
      {"v_cndmask", "v_addc_", "v_subb", "v_add_co_ci", "v_sub_co_ci", "v_subrev_co_ci", "v_div_fmas"});
  if (access.access != Access::Read || !is_scalar(access)) return false;
  if (access.role == Role::None) return access.registers.file == File::Vcc && subject.has(Trait::Valu);
  return access.role == Role::Source2 && !subject.mnemonic.starts_with("v_div_fmas") &&
         std::ranges::any_of(stems, [&](std::string_view stem) { return subject.mnemonic.starts_with(stem); });
}

bool is_call_or_return(const Subject& subject) {
  constexpr auto stems = std::to_array<std::string_view>({"s_call_", "s_setpc", "s_set_pc", "s_swappc", "s_swap_pc"});
  return std::ranges::any_of(stems, [&](std::string_view stem) { return subject.mnemonic.starts_with(stem); });
}

constexpr int mode_hwreg = 1;
constexpr int vskip_bit = 28;

bool may_set_vskip(const Subject& subject) {
  const std::optional<HwregField> field = hwreg_field_of(subject.program, subject.form);
  if (!field || field->id != mode_hwreg || !field->covers(vskip_bit)) return false;
  return ((subject.value(Role::Literal).value_or(-1) >> (vskip_bit - field->offset)) & 1) != 0;
}

bool names_vskip(const Subject& subject) {
  const std::optional<HwregField> field = hwreg_field_of(subject.program, subject.form);
  if (!field || field->id != mode_hwreg || !field->covers(vskip_bit)) return false;
  return field->size == 1 || (subject.value(Role::Literal) && may_set_vskip(subject));
}

template <Trait... Traits>
bool has_any(const Subject& subject) {
  return (subject.has(Traits) || ...);
}

struct InstructionWord {
  std::string_view name;
  bool (*test)(const Subject&);
};

constexpr auto instruction_words = std::to_array<InstructionWord>({
    {"any", [](const Subject&) { return true; }},
    {"salu", has_any<Trait::Salu>},
    {"sopp", has_any<Trait::Sopp>},
    {"valu", has_any<Trait::Valu>},
    {"dpp", has_any<Trait::Dpp>},
    {"trans", has_any<Trait::Transcendental>},
    {"dot", has_any<Trait::Dot>},
    {"vintrp", has_any<Trait::Vintrp>},
    {"smem", has_any<Trait::Smem>},
    {"vmem", has_any<Trait::Vmem>},
    {"buffer", has_any<Trait::Buffer>},
    {"image", has_any<Trait::Image>},
    {"flat", has_any<Trait::Flat>},
    {"segment", has_any<Trait::Global, Trait::Scratch>},
    {"ds", has_any<Trait::Ds>},
    {"export", has_any<Trait::Export>},
    {"stores", has_any<Trait::Stores>},
    {"lds-dma", has_any<Trait::LdsDma>},
    {"mai", has_any<Trait::Mai>},
    {"wmma", has_any<Trait::Wmma>},
    {"swmmac", has_any<Trait::Swmmac>},
    {"matrix", has_any<Trait::Wmma, Trait::Swmmac>},
    {"mfma", is_mfma},
    {"xdl", is_xdl},
    {"sgemm", is_sgemm},
    {"iu8", [](const Subject& it) { return it.mnemonic.ends_with("_iu8"); }},
    {"f32-inputs",
     [](const Subject& it) { return it.mnemonic.ends_with("x4_f32") || it.mnemonic.ends_with("x4_f64"); }},
    {"8-bit-f8f6f4", is_8_bit_f8f6f4},
    {"quick-on-b0", is_quick_on_b0},
    {"branch", [](const Subject& it) { return it.mnemonic == "s_branch" || it.mnemonic.starts_with("s_cbranch"); }},
    {"call", is_call_or_return},
    {"gds",
     [](const Subject& it) {
       return it.value(Role::Gds).value_or(0) != 0 || it.has(Trait::Gws) || it.mnemonic == "ds_ordered_count";
     }},
    {"sgpr-offset",
     [](const Subject& it) {
       return any_access(it, Access::Read, [](const RegisterAccess& each) { return each.role == Role::ScalarOffset; });
     }},
    {"narrows-result", narrows_result},
    {"shifts-result", shifts_result},
    {"packed-op-sel", [](const Subject& it) { return it.has(Trait::Vop3p) && has_first_op_sel_hi(it); }},
    {"overwrites-source", overwrites_source},
    {"writes-register",
     [](const Subject& it) { return any_access(it, Access::Write, [](const RegisterAccess&) { return true; }); }},
    {"writes-scalar", [](const Subject& it) { return any_access(it, Access::Write, is_scalar); }},
    {"writes-exec", [](const Subject& it) { return touches(it, Access::Write, File::Exec); }},
    {"writes-vcc", [](const Subject& it) { return touches(it, Access::Write, File::Vcc); }},
    {"reads-vcc", [](const Subject& it) { return touches(it, Access::Read, File::Vcc); }},
    {"reads-sgpr", [](const Subject& it) { return touches(it, Access::Read, File::Sgpr); }},
    {"reads-vccz", [](const Subject& it) { return it.has(Trait::Valu) && reads_source(it, vccz_source); }},
    {"reads-execz", [](const Subject& it) { return it.has(Trait::Valu) && reads_source(it, execz_source); }},
    {"reads-lds-direct", [](const Subject& it) { return reads_source(it, lds_direct_source); }},
    {"names-vskip", names_vskip},
    {"may-set-vskip", may_set_vskip},
});

template <File... Files>
bool is_in(const Subject& /*subject*/, const RegisterAccess& access) {
  return ((access.registers.file == Files) || ...);
}

template <Role Wanted>
bool plays(const Subject& /*subject*/, const RegisterAccess& access) {
  return access.role == Wanted;
}

struct RegisterWord {
  std::string_view name;
  RegisterTerm test;
};

constexpr auto register_words = std::to_array<RegisterWord>({
    {"read", [](const Subject&, const RegisterAccess& it) { return it.access == Access::Read; }},
    {"write", [](const Subject&, const RegisterAccess& it) { return it.access == Access::Write; }},
    {"vgpr", is_in<File::Vgpr>},
    {"vector", is_in<File::Vgpr, File::Agpr>},
    {"sgpr", is_in<File::Sgpr>},
    {"vcc", is_in<File::Vcc>},
    {"exec", is_in<File::Exec>},
    {"m0", is_in<File::M0>},
    {"scalar", [](const Subject&, const RegisterAccess& it) { return is_scalar(it); }},
    {"field", [](const Subject&, const RegisterAccess& it) { return it.role != Role::None; }},
    {"wide", [](const Subject&, const RegisterAccess& it) { return it.registers.count > 2; }},
    {"src0", plays<Role::Source0>},
    {"src1", plays<Role::Source1>},
    {"data", plays<Role::Data>},
    {"kept", plays<Role::Kept>},
    {"source", is_source},
    {"mask", is_lane_mask},
    {"c",
     [](const Subject& subject, const RegisterAccess& it) {
       return it.role == Role::Source2 && (subject.has(Trait::Mai) || subject.has(Trait::Wmma));
     }},
    {"index", [](const Subject& subject,
                 const RegisterAccess& it) { return it.role == Role::Source2 && subject.has(Trait::Swmmac); }},
});

/// `hwreg(N)`, or a counter's name with `(0)`.
InstructionTerm term_with_number(std::string_view name, std::int64_t number) {
  if (name == "hwreg") {
    return [number](const Subject& it) {
      const std::optional<HwregField> field = hwreg_field_of(it.program, it.form);
      return field && field->id == number;
    };
  }
  return [name, number](const Subject& it) {
    return std::ranges::any_of(
        it.waits, [&](const isa::Wait& wait) { return wait.count == number && isa::name_of(wait.counter) == name; });
  };
}

}  // namespace

Subject::Subject(const Program& whole, const Form& one)
    : program(whole), form(one), mnemonic(whole.mnemonic_of(one)), accesses(whole.accesses_of(one)) {
  if (!mnemonic.starts_with("s_wait")) return;
  const auto immediate = static_cast<std::uint16_t>(value(Role::Immediate).value_or(0));
  waits = isa::decode_waits(*program.target.chip, mnemonic, immediate);
}

bool is_stem(std::string_view word) {
  return contains(word, "_") && !contains(word, "(");
}

InstructionTerm instruction_term(std::string_view word) {
  if (const std::vector<std::string_view> parts = split(word, "()"); parts.size() == 2)
    return term_with_number(parts[0], parse_integer(parts[1]).value_or(0));
  if (is_stem(word)) return [word](const Subject& it) { return it.mnemonic.starts_with(word); };
  return instruction_words
      .at(std::ranges::find(instruction_words, word, &InstructionWord::name) - instruction_words.begin())
      .test;
}

RegisterTerm register_term(std::string_view word) {
  return register_words.at(std::ranges::find(register_words, word, &RegisterWord::name) - register_words.begin()).test;
}

int passes_of(const Subject& subject) {
  if (!is_mfma(subject)) return 0;
  return isa::mfma_passes(subject.program.target, subject.mnemonic,
                          is_8_bit_f8f6f4(subject) ? isa::MatrixInputs::Wide : isa::MatrixInputs::Narrow);
}

std::optional<int> nop_wait_states(const Program& program, const Form& form) {
  if (!form.has(Trait::Sopp) || program.mnemonic_of(form) != "s_nop") return std::nullopt;
  const int most = (1 << isa::nop_count_bits(program.target.generation())) - 1;
  return static_cast<int>(value_in(program, form, Role::Immediate).value_or(most) & most) + 1;
}

std::optional<HwregField> hwreg_field_of(const Program& program, const Form& form) {
  if (!form.has(Trait::Sopk) || !contains(program.mnemonic_of(form), "etreg_")) return std::nullopt;
  const std::optional<std::int64_t> immediate = value_in(program, form, Role::Immediate);
  if (!immediate) return std::nullopt;
  const int bits = static_cast<std::uint16_t>(*immediate);
  return HwregField{.id = bits & 0x3f, .offset = (bits >> 6) & 0x1f, .size = (bits >> 11) + 1};
}

}  // namespace gfxasm::flow::hazards
