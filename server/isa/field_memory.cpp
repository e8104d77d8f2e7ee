#include "isa/field_memory.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/format.h"
#include "base/lexical.h"
#include "base/strings.h"
#include "isa/constants.h"
#include "isa/encoding.h"

namespace gfxasm::isa {
namespace {

struct NumberType {
  std::string_view name;
  std::string_view text;
};

constexpr std::array<NumberType, 8> number_types{{
    {"UNORM", "unsigned, read as a float from 0.0 to 1.0"},
    {"SNORM", "signed, read as a float from -1.0 to 1.0"},
    {"USCALED", "unsigned, converted to a float of the same value"},
    {"SSCALED", "signed, converted to a float of the same value"},
    {"UINT", "unsigned integer"},
    {"SINT", "signed integer"},
    {"SNORM_OGL", "signed, read as a float from -1.0 to 1.0 with no exact zero"},
    {"FLOAT", "floating point"},
}};

/// From gfx10 on one number counts through the valid pairs of a layout and a number type, in this order. Bit n of a
/// mask says that number type n goes with the layout.
struct DataLayout {
  std::string_view name;
  unsigned types_on_gfx10 = 0;
  unsigned types_from_gfx11 = 0;
};

constexpr std::array<DataLayout, 16> data_layouts{{
    {"INVALID"},
    {"8", 0x3f, 0x3f},
    {"16", 0xbf, 0xbf},
    {"8_8", 0x3f, 0x3f},
    {"32", 0xb0, 0xb0},
    {"16_16", 0xbf, 0xbf},
    {"10_11_11", 0xbf, 0x80},
    {"11_11_10", 0xbf, 0x80},
    {"10_10_10_2", 0x3f, 0x33},
    {"2_10_10_10", 0x3f, 0x3f},
    {"8_8_8_8", 0x3f, 0x3f},
    {"32_32", 0xb0, 0xb0},
    {"16_16_16_16", 0xbf, 0xbf},
    {"32_32_32", 0xb0, 0xb0},
    {"32_32_32_32", 0xb0, 0xb0},
    {"RESERVED_15"},
}};

std::string layout_text(std::string_view name) {
  if (!is_digit(name.front())) return "no valid layout";
  const std::vector<std::string_view> sizes = split(name, "_");
  if (std::ranges::count(sizes, sizes[0]) == std::ssize(sizes)) {
    return formatted("{} of {} bits", counted(sizes.size(), "component"), sizes[0]);
  }
  return formatted("components of {} bits in one word", listed({sizes.begin(), sizes.end()}, "and"));
}

std::string unified_format_meaning(Generation generation, std::uint64_t format) {
  if (format == 0) return "BUF_FMT_INVALID: no valid layout";
  std::uint64_t number = 0;
  for (const DataLayout& layout : data_layouts) {
    const unsigned types = generation == Generation::Gfx10 ? layout.types_on_gfx10 : layout.types_from_gfx11;
    for (size_t type = 0; type < number_types.size(); ++type) {
      if (((types >> type) & 1) == 0 || ++number != format) continue;
      return formatted("BUF_FMT_{}_{}: {}, {}", layout.name, number_types[type].name, layout_text(layout.name),
                       number_types[type].text);
    }
  }
  return "a reserved value";
}

std::string signed_bytes(std::int64_t bytes) {
  return (bytes < 0 ? "-" : "+") + counted(bytes < 0 ? -bytes : bytes, "byte");
}

}  // namespace

std::string offset_meaning(const LaidOutInstruction& instruction, const PlacedField& field) {
  const bool is_signed = field.row->kind == FieldKind::Signed;
  const std::int64_t count =
      is_signed ? sign_extended(field.value, field.bits[0].width()) : static_cast<std::int64_t>(field.value);
  if (instruction.situation.family == "SMRD")
    return formatted("{} ({})", signed_bytes(count * 4), counted(count, "dword"));
  if (instruction.is("ds_gws_*")) return formatted("resource {}, added to the one in M0", count);
  if (instruction.is("ds_ordered_count,ds_bvh_*,ds_*_gs_reg_rtn"))
    return formatted("control bits {:#x}, not an address", count);
  if (field.row->name == "offset") return signed_bytes(count);
  const int element_bytes = operand_type(instruction.printed.mnemonic, "data0").bits / 8;
  const int step = element_bytes * (instruction.is("*st64*,*stride64*") ? 64 : 1);
  return formatted("{} ({} x {} bytes)", signed_bytes(count * step), count, step);
}

std::string component_list(std::uint64_t mask) {
  std::vector<std::string> components;
  for (int index = 0; index < 4; ++index) {
    if (((mask >> index) & 1) != 0) components.emplace_back(1, "xyzw"[index]);
  }
  return components.empty() ? "no component" : listed(components, "and");
}

std::string dmask_meaning(const LaidOutInstruction& instruction, std::uint64_t mask) {
  if (instruction.is("image_bvh*")) return "fixed for ray tracing";
  if (instruction.is("image_atomic_*")) return counted(std::popcount(mask), "dword") + " of data";
  if (instruction.is("image_gather4*")) return component_list(mask) + " of each of four texels";
  if (instruction.is("image_msaa_load") && instruction.target.generation() >= Generation::Gfx11) {
    return component_list(mask) + " of each of four samples";
  }
  return formatted("{}, in {}", component_list(mask), instruction.operand("vdata"));
}

std::string scope_bits_meaning(const Situation& situation) {
  static constexpr std::array<std::string_view, 4> scopes{"", "sc0 alone: workgroup scope", "sc1 alone: device scope",
                                                          "sc0 and sc1: system scope"};
  return std::string(scopes.at(situation.value_of("sc0") + 2 * situation.value_of("sc1")));
}

std::string buffer_format_meaning(const Target& target, std::uint64_t format) {
  if (target.generation() >= Generation::Gfx10) return unified_format_meaning(target.generation(), format);
  const DataLayout& layout = data_layouts.at(format % 16);
  NumberType type = number_types.at(format / 16 % 8);
  if (type.name == "SNORM_OGL" && target.generation() >= Generation::Gfx8)
    type = {"RESERVED_6", "no valid number type"};
  return formatted("BUF_DATA_FORMAT_{}, BUF_NUM_FORMAT_{}: {}, {}", layout.name, type.name, layout_text(layout.name),
                   type.text);
}

std::optional<std::string> describe_buffer_format(std::string_view name) {
  if (name == "BUF_FMT_INVALID") return layout_text("INVALID");
  if (name == "BUF_NUM_FORMAT_RESERVED_6") return "no valid number type";
  for (const NumberType& type : number_types) {
    if (name == formatted("BUF_NUM_FORMAT_{}", type.name)) return std::string(type.text);
  }
  for (const DataLayout& layout : data_layouts) {
    if (name == formatted("BUF_DATA_FORMAT_{}", layout.name)) return layout_text(layout.name);
    for (const NumberType& type : number_types) {
      if (name == formatted("BUF_FMT_{}_{}", layout.name, type.name))
        return formatted("{}, {}", layout_text(layout.name), type.text);
    }
  }
  return std::nullopt;
}

}  // namespace gfxasm::isa
