#include "probe/operands.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/strings.h"
#include "probe/ranges.h"
#include "probe/resizing.h"

namespace gfxasm::probe {
namespace {

// Added to a register's number, these keep its bank and alignment, and leave it clear of the example's other registers.
constexpr int vector_shift = 96;
constexpr int spare_sgpr = 48;

struct SymbolicSyntax {
  std::string_view kind;
  std::string_view sample;
};

constexpr auto symbolic_syntaxes = std::to_array<SymbolicSyntax>({
    {"hwreg", "hwreg(HW_REG_MODE)"},
    {"sendmsg", "sendmsg(MSG_INTERRUPT)"},
    {"waitcnt", "vmcnt(0) lgkmcnt(0)"},
    {"depctr", "depctr_va_vdst(0)"},
    {"delay", "instid0(VALU_DEP_1)"},
    {"gpr_idx", "gpr_idx(SRC0)"},
    {"export", "mrt0"},
    {"attribute", "attr0.x"},
    {"slot", "p10"},
});

/// Tries other things in the place of one operand.
class OperandProbe {
 public:
  OperandProbe(Assembler& assembler, const Example& example, size_t index)
      : assembler_(assembler), example_(example), opcode_(*example.opcode), index_(index) {}

  std::string row() {
    if (example_.operand_slots[index_].empty()) return token_row();
    return slot().is_register ? register_row() : integer_row();
  }

  std::optional<SymbolicSyntax> symbolic_syntax() {
    if (example_.operand_slots[index_].empty() || slot().is_register || slot().is_label) return std::nullopt;
    if (opcode_.mnemonic == "s_version") return SymbolicSyntax{"version", "UC_VERSION_GFX10"};
    for (const SymbolicSyntax& syntax : symbolic_syntaxes) {
      if (!takes(std::string(syntax.sample))) continue;
      const bool returns = opcode_.mnemonic.starts_with("s_sendmsg_rtn");
      return returns ? SymbolicSyntax{syntax.kind, "sendmsg(MSG_RTN_GET_DOORBELL)"} : syntax;
    }
    return std::nullopt;
  }

 private:
  size_t slot_index() const { return example_.operand_slots[index_][0]; }
  const Slot& slot() const { return opcode_.slots[slot_index()]; }
  const std::string& text() const { return example_.line.operands[index_]; }

  std::optional<std::string> encode(std::string operand) {
    return assembler_.encode_as(opcode_, example_.line.with_operand(index_, std::move(operand)));
  }
  bool takes(std::string operand) { return encode(std::move(operand)).has_value(); }

  /// LLVM has opcodes of their own for some lines that leave out `vcc`, so the bytes decide.
  std::string optional_flag() {
    const std::optional<Encoded> shorter = assembler_.encode(example_.line.without_operand(index_).text());
    if (!shorter) return "";
    const bool is_last_integer = !example_.operand_slots[index_].empty() && index_ + 1 == example_.line.operands.size();
    return shorter->bytes == example_.bytes || (is_last_integer && shorter->opcode == &opcode_) ? " optional" : "";
  }

  std::string token_row() {
    const auto& operands = example_.line.operands;
    if (text() == "null") return "operand sdst read token word=null";
    if (text() == "off" && opcode_.is_image()) return "operand vdata written token word=off";
    if (text() == "off") {
      const bool has_address = opcode_.has_slot("vaddr") || std::find(operands.begin(), operands.end(), "off") !=
                                                                operands.begin() + static_cast<int>(index_);
      return formatted("operand {} read token word=off", has_address ? "saddr" : "vaddr");
    }
    if (!text().starts_with("vcc")) return formatted("operand src{} read token word={}", index_, text());
    const bool is_written = index_ + 1 < operands.size();
    return formatted("operand {} token word={} mask{}", is_written ? "sdst written" : "src2 read", text(),
                     optional_flag());
  }

  std::string integer_row() {
    if (slot().is_literal) return formatted("operand imm read constant type={}", slot().type);
    const std::optional<SymbolicSyntax> syntax = symbolic_syntax();
    const std::string_view kind = slot().is_label ? "label" : syntax ? syntax->kind : "integer";
    const bool is_named_by_kind = kind == "attribute" || kind == "slot";
    std::string row = formatted("operand {} read {}", is_named_by_kind ? kind.substr(0, 4) : slot().name, kind);
    const std::int64_t known = std::get<std::int64_t>(example_.values[slot_index()]);
    const FieldEncoder encoder = [&](std::int64_t value) { return encode(std::to_string(value)); };
    if (encoder(known)) {
      isa::ValueRange range = find_range(encoder, known);
      // A field of a whole word or half word takes a negative number as its two's complement.
      if (range.is_cut && (range.max == 0xffff || range.max == 0xffffffff)) range.min = -(range.max + 1) / 2;
      row += range_field(range);
    }
    return row + optional_flag();
  }

  std::string_view role() const {
    if (!slot().is_definition) return "read";
    const bool is_also_read = std::ranges::any_of(opcode_.slots, [&](const Slot& other) {
      // DPP's `old` only stands for the lanes that are not written.
      return other.tied_to == static_cast<int>(slot_index()) && other.name != "old";
    });
    return is_also_read && !opcode_.has(Trait::TiedSourceNotRead) ? "both" : "written";
  }

  /// The constant bus forces one example to hold a constant in a register's slot.
  Register sample() const {
    const Register* const held = std::get_if<Register>(&example_.values[slot_index()]);
    return held != nullptr ? *held : Register{'s', 0, assembler_.class_bits(opcode_, slot_index())};
  }

  std::string list_row() const {
    std::vector<std::string> entries;
    int bits = 0;
    for (const size_t entry : example_.operand_slots[index_]) {
      bits += std::get<Register>(example_.values[entry]).bits;
      entries.push_back(std::to_string(std::get<Register>(example_.values[entry]).bits));
    }
    return formatted("operand vaddr read register bits={} takes=v list={} needs-list entries={}", bits, entries.size(),
                     joined(entries, ","));
  }

  std::string register_row() {
    const std::string name = operand_name(example_, index_);
    const bool is_resizable = resizable_operand(example_, name).has_value();
    if (text().starts_with('[') && !is_resizable) return list_row();
    const int entries = static_cast<int>(example_.operand_slots[index_].size());
    int bits = sample().bits;
    for (int entry = 1; entry < entries; ++entry) {
      bits += std::get<Register>(example_.values[example_.operand_slots[index_][entry]]).bits;
    }
    std::string row = formatted("operand {} {} register bits={}", name, role(), bits);
    // LLVM gives the accumulator of some integer matrix instructions the type f64.
    const bool has_type = !slot().type.empty() && (slot().type != "f64" || contains(opcode_.mnemonic, "f64"));
    if (has_type && !slot().is_lane_mask) row += formatted(" type={}", slot().type);
    try_files();
    if (!slot().is_definition && (sample().file == 's' || !slot().type.empty())) try_constants();
    try_source_modifiers();
    row += " takes=" + joined(taken_, ",") + special_field();
    if (is_resizable) row += width_fields(assembler_, example_, index_);
    if (opcode_.has(Trait::Export) && takes("off")) row += " word=off";
    return row + flags_ + (slot().is_lane_mask ? " mask" : "");
  }

  void try_files() {
    const Register own = sample();
    const bool holds_register = std::holds_alternative<Register>(example_.values[slot_index()]);
    const int vector_index = (own.file == 's' ? 0 : own.index) + vector_shift;
    if (own.file == 'v' || takes(Register{'v', vector_index, own.bits}.text())) taken_.emplace_back("v");
    if (own.file == 'a' || (own.file == 'v' && takes_agpr())) taken_.emplace_back("a");
    const bool has_sgpr_tuple = own.bits <= 512 && !text().starts_with('[');
    if ((own.file == 's' && holds_register) || (has_sgpr_tuple && takes(Register{'s', spare_sgpr, own.bits}.text()))) {
      taken_.emplace_back("s");
    } else if (has_sgpr_tuple && contains(assembler_.error(), "constant bus")) {
      flags_ += " bus-limited";
    }
    if (own.file == 's' || text().starts_with('[')) return;
    if (contains(assembler_.class_name(opcode_, slot_index()), "Lo128")) flags_ += " low128";
    // One register may be refused for its bank instead.
    const bool takes_odd = takes(Register{own.file, vector_index | 1, own.bits}.text());
    if (!takes_odd && (own.count() > 1 || contains(assembler_.error(), "align"))) flags_ += " even";
  }

  /// The data and the result of a memory instruction can only move to AGPRs together.
  bool takes_agpr() {
    if (assembler_.target().generation() != isa::Generation::Gfx9) return false;
    if (takes('a' + text().substr(1))) return true;
    if (!assembler_.class_name(opcode_, slot_index()).starts_with("AV") && !is_data(index_)) return false;
    Line line = example_.line;
    for (size_t index = 0; index < line.operands.size(); ++index) {
      if (is_data(index)) line.operands[index][0] = 'a';
    }
    if (!is_data(index_) || !assembler_.encode(line.text())) return false;
    flags_ += " shares-file";
    return true;
  }

  bool is_data(size_t index) const {
    const std::string name = operand_name(example_, index);
    return opcode_.mnemonic[0] != 'v' && (name == "vdst" || name == "vdata" || name.starts_with("data"));
  }

  void try_constants() {
    if (takes("1")) taken_.emplace_back("inline");
    if (!takes("0x1234")) return;
    taken_.emplace_back("literal");
    if (sample().bits != 64) return;
    const std::optional<std::string> wide = encode("0x123456789abcdef0");
    if (wide && wide->size() == example_.bytes.size() + 8) taken_.emplace_back("literal64");
  }

  void try_source_modifiers() {
    if (!opcode_.has_slot(std::string(slot().name) + "_modifiers")) return;
    for (const std::string_view name : {"neg", "abs", "sext"}) {
      const std::optional<std::string> bytes = encode(formatted("{}({})", name, text()));
      if (bytes && *bytes != example_.bytes) taken_.emplace_back(name);
    }
  }

  std::string special_field() {
    const int bits = sample().bits;
    std::vector<std::string_view> names;
    const bool is_scalar = std::ranges::count(taken_, "s") > 0 || contains(flags_, "bus-limited");
    if (is_scalar && bits <= 64) {
      const std::string half = bits == 64 ? "" : "_lo";
      if (takes("vcc" + half)) names.emplace_back("vcc");
      if (takes("exec" + half)) names.emplace_back("exec");
      if (bits < 64 && takes("m0")) names.emplace_back("m0");
      if (!slot().is_definition && takes("src_scc")) names.emplace_back("scc");
    }
    const isa::Generation generation = assembler_.target().generation();
    if (is_scalar && generation >= isa::Generation::Gfx10 && takes("null")) names.emplace_back("null");
    if (slot().name == "src0" && generation <= isa::Generation::Gfx10 && takes("lds_direct")) {
      names.emplace_back("lds_direct");
    }
    return names.empty() ? "" : " special=" + joined(names, ",");
  }

  Assembler& assembler_;
  const Example& example_;
  const Opcode& opcode_;
  size_t index_;
  std::vector<std::string_view> taken_;
  std::string flags_;
};

}  // namespace

std::vector<std::string> probe_operands(Assembler& assembler, const Example& example) {
  std::vector<std::string> rows(example.line.operands.size());
  for (size_t index = 0; index < rows.size(); ++index) rows[index] = OperandProbe(assembler, example, index).row();
  return rows;
}

Line readable_line(Assembler& assembler, const Example& example) {
  if (example.line.mnemonic == "s_endpgm") return example.line.without_operand(0);
  Line line = example.line;
  for (size_t index = 0; index < line.operands.size(); ++index) {
    if (const auto syntax = OperandProbe(assembler, example, index).symbolic_syntax()) {
      line.operands[index] = syntax->sample;
    }
  }
  return line;
}

}  // namespace gfxasm::probe
