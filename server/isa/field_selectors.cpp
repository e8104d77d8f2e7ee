#include "isa/field_selectors.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/format.h"
#include "base/strings.h"
#include "isa/constants.h"
#include "isa/field_operands.h"

namespace gfxasm::isa {
namespace {

using Clauses = std::vector<std::string>;

constexpr std::array<std::string_view, 3> source_names{"src0", "src1", "src2"};

bool has_bit(std::uint64_t value, size_t index) {
  return ((value >> index) & 1) != 0;
}

std::string half_of(std::string_view operand, bool is_high) {
  operand = bare_operand(operand);
  if (operand.ends_with(".l") || operand.ends_with(".h")) operand.remove_suffix(2);
  const std::string_view half = is_high ? "high" : "low";
  const std::vector<std::string_view> range = split(operand, "[:]");
  if (register_count(operand) != 2) return formatted("the {} half of {}", half, operand);
  return formatted("{}{}, the {} half of {}", range[0], range[is_high ? 2 : 1], half, operand);
}

/// Calls `clause(index, operand)` for each source that the instruction has.
template <typename Clause>
Clauses for_each_source(const LaidOutInstruction& instruction, Clause clause) {
  Clauses clauses;
  for (size_t index = 0; index < source_names.size(); ++index) {
    const std::string_view operand = bare_operand(instruction.operand(source_names[index]));
    if (!operand.empty()) clauses.push_back(clause(index, operand));
  }
  return clauses;
}

bool is_written(const LaidOutInstruction& instruction, const PlacedField& field) {
  return std::ranges::count(instruction.printed.modifiers, field.row->name, &PrintedModifier::name) > 0;
}

/// The op_sel of VOP3 and VINTERP.
Clauses operand_half_clauses(const LaidOutInstruction& instruction, const PlacedField& field) {
  const bool is_cdna = instruction.target.generation() == Generation::Gfx9;
  const bool reads_byte = is_cdna && instruction.is("@reads_byte");
  const bool writes_byte = is_cdna && instruction.is("@writes_byte");
  const bool is_align = instruction.is("v_alignb*") && instruction.target.generation() <= Generation::Gfx10;
  Clauses clauses;
  if (reads_byte) clauses.push_back(formatted("src0 is byte {} of {}", field.value & 3, instruction.operand("src0")));
  for (const std::string_view name : field.row->subjects) {
    const std::string_view operand = instruction.operand(name);
    const bool is_result = name == "vdst";
    if (operand.empty() || (reads_byte && !is_result) || (writes_byte && (is_result || name == "src2"))) continue;
    const bool is_high = acts_on(field, name);
    const bool has_halves = name != "attr" && (operand_type(instruction.printed.mnemonic, name).bits == 16 ||
                                               bare_operand(operand).ends_with(".l"));
    if (!is_high && !has_halves && !(is_align && field.value != 0)) continue;
    clauses.push_back(is_result ? "the result goes to " + half_of(operand, is_high)
                                : formatted("{} is {}", name, half_of(operand, is_high)));
  }
  if (writes_byte) {
    clauses.push_back(formatted("the result goes to byte {} of {}", field.value >> 2, instruction.operand("vdst")));
  }
  return clauses;
}

Clauses permlane_clauses(std::uint64_t value) {
  return {has_bit(value, 0) ? "inactive lanes can be read (fi)" : "",
          has_bit(value, 1) ? "a lane that cannot be read gives 0 (bound_ctrl)" : ""};
}

/// A scaled MFMA numbers the byte that holds each scale with one bit from op_sel and one from op_sel_hi.
Clauses scale_byte_clauses(const LaidOutInstruction& instruction) {
  const std::string_view prefix = instruction.situation.family == "VOP3PX2" ? "scale_" : "";
  Clauses clauses;
  for (const size_t index : {0, 1}) {
    const int byte = (has_bit(instruction.situation.value_of("op_sel"), index) ? 1 : 0) +
                     (has_bit(instruction.situation.value_of("op_sel_hi"), index) ? 2 : 0);
    clauses.push_back(formatted("the scale of {} is byte {} of {}", "AB"[index], byte,
                                instruction.operand(formatted("{}src{}", prefix, index))));
  }
  return clauses;
}

Clauses mix_clauses(const LaidOutInstruction& instruction) {
  const std::string_view narrow = instruction.is("*bf16*") ? "a bf16" : "an f16";
  return for_each_source(instruction, [&](size_t index, std::string_view operand) {
    if (!has_bit(instruction.situation.value_of("op_sel_hi"), index)) {
      return formatted("src{} is an f32, all of {}", index, operand);
    }
    return formatted("src{} is {}, {}", index, narrow,
                     half_of(operand, has_bit(instruction.situation.value_of("op_sel"), index)));
  });
}

Clauses packed_half_clauses(const LaidOutInstruction& instruction, const PlacedField& field) {
  const bool is_low = field.row->name == "op_sel";
  const bool is_dot = instruction.is("v_dot*");
  if (instruction.is("v_pk_mov_b32")) {
    if (!is_low) return {};
    return for_each_source(instruction, [&](size_t index, std::string_view operand) {
      return formatted("the {} result is {}", index == 0 ? "low" : "high",
                       half_of(operand, has_bit(field.value, index)));
    });
  }
  return for_each_source(instruction, [&](size_t index, std::string_view operand) {
    if (is_dot && index == 2) return std::string();
    return formatted("the {} {} reads {}", is_low ? "low" : "high", is_dot ? "product" : "result",
                     half_of(operand, has_bit(field.value, index)));
  });
}

Clauses select_clauses(const LaidOutInstruction& instruction, const PlacedField& field) {
  if (instruction.is("v_permlane16_*,v_permlanex16_*")) return permlane_clauses(field.value);
  if (!field.row->subjects.empty()) return operand_half_clauses(instruction, field);
  if (instruction.is("v_mfma_*scale*")) return scale_byte_clauses(instruction);
  if (instruction.is("@mix")) return mix_clauses(instruction);
  if (instruction.is("v_wmma_*f16_16x16x16_*") && field.row->name == "op_sel" && has_bit(field.value, 2)) {
    return {"C and the result are in the high halves of their VGPRs"};
  }
  if (instruction.is("v_pk_*,v_dot2_*") || (is_written(instruction, field) && instruction.is("v_dot*"))) {
    return packed_half_clauses(instruction, field);
  }
  return {};
}

std::string negation_clause(const LaidOutInstruction& instruction, const PlacedField& field, size_t index,
                            std::string_view operand) {
  const bool is_set = has_bit(field.value, index);
  const bool is_high = field.row->name == "neg_hi";
  if (instruction.is("*_iu[48]") && !is_high && index < 2) {
    return formatted("{} holds {} integers", operand, is_set ? "signed" : "unsigned");
  }
  if (!is_set) return {};
  if (field.row->name == "neg") return formatted("{} ({}) is negated", "ABC"[index], operand);
  if (index == 2 && instruction.is("@wmma,v_dot4_f32_*")) {
    return formatted("C ({}) is {}", operand, is_high ? "read as its absolute value" : "negated");
  }
  if (instruction.is("@wmma")) {
    return formatted("the {} halves of {} ({}) are negated", is_high ? "high" : "low", "AB"[index], operand);
  }
  return formatted("{} is negated for the {} {}", operand, is_high ? "high" : "low",
                   instruction.is("v_dot*") ? "product" : "result");
}

/// The rows of a truth table in which a, b and c are 1.
constexpr std::array<unsigned, 3> source_rows{0xf0, 0xcc, 0xaa};

struct Product {
  unsigned rows = 0xff;
  std::vector<std::string> factors;
};

/// All 27 products in which each source is absent, plain or inverted, shortest first.
std::vector<Product> products_of(const std::array<std::string_view, 3>& sources) {
  std::vector<Product> products(1);
  for (size_t index = 0; index < sources.size(); ++index) {
    for (Product product : std::vector(products)) {
      product.factors.emplace_back(sources[index]);
      products.push_back({product.rows & source_rows[index], product.factors});
      product.factors.back().insert(0, "~");
      products.push_back({product.rows & ~source_rows[index], product.factors});
    }
  }
  std::ranges::stable_sort(products, {}, [](const Product& product) { return product.factors.size(); });
  return products;
}

/// Empty unless the table is the XOR of several sources, or its inverse.
std::string parity_formula(unsigned table, const std::array<std::string_view, 3>& sources) {
  for (const unsigned choice : {3, 5, 6, 7}) {
    unsigned rows = 0;
    std::vector<std::string_view> terms;
    for (size_t index = 0; index < sources.size(); ++index) {
      if (!has_bit(choice, index)) continue;
      rows ^= source_rows[index];
      terms.push_back(sources[index]);
    }
    if (table == rows) return joined(terms, " ^ ");
    if (table == (rows ^ 0xff)) return "~(" + joined(terms, " ^ ") + ")";
  }
  return {};
}

std::string sum_of_products(unsigned table, const std::array<std::string_view, 3>& sources) {
  const std::vector<Product> products = products_of(sources);
  std::vector<std::string> terms;
  for (unsigned left = table; left != 0;) {
    const auto gain = [&](const Product& product) {
      return (product.rows & ~table) != 0 ? 0 : std::popcount(product.rows & left);
    };
    const Product& best = *std::ranges::max_element(products, {}, gain);
    const bool needs_brackets = best.factors.size() > 1 && best.rows != table;
    terms.push_back(needs_brackets ? "(" + joined(best.factors, " & ") + ")" : joined(best.factors, " & "));
    left &= ~best.rows;
  }
  return joined(terms, " | ");
}

}  // namespace

std::vector<std::string> selector_clauses(const LaidOutInstruction& instruction, const PlacedField& field) {
  if (field.row->name.starts_with("op_sel")) return select_clauses(instruction, field);
  return for_each_source(instruction, [&](size_t index, std::string_view operand) {
    return negation_clause(instruction, field, index, operand);
  });
}

std::string truth_table_meaning(const LaidOutInstruction& instruction, std::uint64_t table) {
  std::array sources{instruction.operand("src0"), instruction.operand("src1"), instruction.operand("src2")};
  if (instruction.situation.family == "VOPD3") {
    // The third source is 0, so the rows in which it is 1 take the results of those in which it is not.
    sources = {instruction.operand("src0y"), instruction.operand("vsrc1y"), "0"};
    table = (table & 0x55) * 3;
  }
  if (table == 0 || table == 0xff) return table == 0 ? "every bit is 0" : "every bit is 1";
  const std::string parity = parity_formula(table, sources);
  return parity.empty() ? sum_of_products(table, sources) : parity;
}

}  // namespace gfxasm::isa
