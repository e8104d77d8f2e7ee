#include "probe/symbols.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/strings.h"
#include "isa/symbolic_operands.h"
#include "probe/modifier_spellings.h"
#include "probe/names.h"
#include "probe/ranges.h"

namespace gfxasm::probe {
namespace {

using isa::SymbolSet;
using Names = std::vector<std::string>;

/// Where the number that a name stands for lands in the instruction.
struct Place {
  std::string_view slot;
  int low = 0;
  int width = 16;
};

/// Names that are tried in the place of the `@` in some lines. The first line that assembles is the name's example.
struct Family {
  SymbolSet set;
  Names names;
  std::vector<std::string_view> lines;
  Place place;
};

Names words(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, " ");
  return {parts.begin(), parts.end()};
}

Names llvm_strings(std::string_view prefixes) {
  Names names;
  for (const std::string_view prefix : split(prefixes, " ")) {
    for (const std::string& name : strings_starting_with(prefix)) names.push_back(name);
  }
  return names;
}

Names hints(std::string_view prefix) {
  Names names = words(find_spelling("th")->values);
  std::erase_if(names, [&](const std::string& name) { return !name.starts_with(prefix); });
  return names;
}

Names export_targets() {
  Names names = words("mrtz null prim");
  for (const std::string_view stem : {"mrt", "pos", "param", "dual_src_blend"}) {
    for (int index = 0; index < 64; ++index) names.push_back(formatted("{}{}", stem, index));
  }
  return names;
}

const Names& message_operations() {
  static const Names names = llvm_strings("GS_OP_ SYSMSG_OP_");
  return names;
}

const Names delay_dependencies = words(
    "NO_DEP VALU_DEP_1 VALU_DEP_2 VALU_DEP_3 VALU_DEP_4 TRANS32_DEP_1 TRANS32_DEP_2 TRANS32_DEP_3 FMA_ACCUM_CYCLE_1 "
    "SALU_CYCLE_1 SALU_CYCLE_2 SALU_CYCLE_3");
const Names delay_skips = words("SAME NEXT SKIP_1 SKIP_2 SKIP_3 SKIP_4");

std::vector<Family> families() {
  constexpr std::string_view typed_load = "tbuffer_load_format_x v0, off, s[0:3], s4 format:[@]";
  return {
      {SymbolSet::HardwareRegister, llvm_strings("HW_REG_"), {"s_getreg_b32 s0, hwreg(@)"}, {"simm16", 0, 6}},
      {SymbolSet::DelayDependency, delay_dependencies, {"s_delay_alu instid0(@)"}, {"simm16", 0, 4}},
      {SymbolSet::DelaySkip, delay_skips, {"s_delay_alu instskip(@)"}, {"simm16", 4, 3}},
      {SymbolSet::DataFormat,
       llvm_strings("BUF_DATA_FORMAT_"),
       {typed_load, "tbuffer_load_format_x v0, off, s[0:3], s4 format:[@,BUF_NUM_FORMAT_FLOAT]"}},
      {SymbolSet::NumberFormat,
       llvm_strings("BUF_NUM_FORMAT_"),
       {typed_load, "tbuffer_load_format_x v0, off, s[0:3], s4 format:[BUF_DATA_FORMAT_32,@]"}},
      {SymbolSet::UnifiedFormat, llvm_strings("BUF_FMT_"), {typed_load}, {"format"}},
      {SymbolSet::Dimension,
       words(find_spelling("dim")->values),
       {"image_get_resinfo v0, v1, s[0:7] dmask:0x1 dim:@"},
       {"dim"}},
      {SymbolSet::LoadHint,
       hints("TH_LOAD_"),
       {"global_load_b32 v0, v[2:3], off th:@", "global_load_b32 v0, v[2:3], off th:@ scope:SCOPE_SYS"},
       {"cpol", 0, 3}},
      {SymbolSet::StoreHint,
       hints("TH_STORE_"),
       {"global_store_b32 v[2:3], v0, off th:@", "global_store_b32 v[2:3], v0, off th:@ scope:SCOPE_SYS"},
       {"cpol", 0, 3}},
      {SymbolSet::AtomicHint,
       hints("TH_ATOMIC_"),
       {"global_atomic_add_u32 v[2:3], v1, off th:@", "global_atomic_add_u32 v0, v[2:3], v1, off th:@"},
       {"cpol", 0, 3}},
      {SymbolSet::Scope,
       words(find_spelling("scope")->values),
       {"global_load_b32 v0, v[2:3], off scope:@"},
       {"cpol", 3, 2}},
      {SymbolSet::ExportTarget, export_targets(), {"exp @ v0, v1, v2, v3"}, {"tgt"}},
      {SymbolSet::InterpolationSlot, words("p10 p20 p0"), {"v_interp_mov_f32 v0, @, attr0.x"}, {"#1"}},
      {SymbolSet::GprIndexMode, words("SRC0 SRC1 SRC2 DST"), {"s_set_gpr_idx_mode gpr_idx(@)"}, {"simm16"}},
      {SymbolSet::Version, llvm_strings("UC_VERSION_"), {"s_version @"}, {"simm16"}},
  };
}

std::string filled(std::string_view pattern, std::string_view text) {
  return std::string(pattern).replace(pattern.find('@'), 1, text);
}

class SymbolProbe {
 public:
  SymbolProbe(Assembler& assembler, RowCollector& rows) : assembler_(assembler), rows_(rows) {}

  void add_family(const Family& family) {
    std::multimap<std::int64_t, std::pair<std::string, std::string>> by_value;
    for (const std::string& name : family.names) {
      for (const std::string_view pattern : family.lines) {
        const std::string line = filled(pattern, name);
        const std::optional<Encoded> encoded = assembler_.encode(line);
        if (!encoded) continue;
        const bool has_value = !family.place.slot.empty();
        const std::int64_t value = has_value ? value_at(*encoded, family.place) : 0;
        by_value.emplace(value, std::pair(name, (has_value ? formatted(" value={}", value) : "") + " | " + line));
        break;
      }
    }
    for (const auto& [value, row] : by_value) add(family.set, row.first, row.second);
  }

  void add_messages() {
    static const Names messages = llvm_strings("MSG_");
    for (const std::string& message : messages) {
      const std::string pattern =
          message.starts_with("MSG_RTN_") ? "s_sendmsg_rtn_b32 s0, sendmsg(@)" : "s_sendmsg sendmsg(@)";
      Names operations;
      std::string example = filled(pattern, message);
      for (const std::string& operation : message_operations()) {
        if (!add_operation(operation, filled(pattern, message + ", " + operation + "@"))) continue;
        if (operations.empty()) example = filled(pattern, message + ", " + operation);
        operations.push_back(operation);
      }
      const std::optional<Encoded> encoded = assembler_.encode(example);
      if (!encoded) continue;
      const int width = assembler_.target().generation() >= isa::Generation::Gfx11 ? 8 : 4;
      const Place place{message.starts_with("MSG_RTN_") ? "#1" : "#0", 0, width};
      add(SymbolSet::Message, message,
          formatted(" value={}{} | {}", value_at(*encoded, place), arguments_field(operations), example));
    }
  }

  void add_counters(SymbolSet set, const Names& names, std::string_view instruction) {
    for (const std::string& name : names) {
      const std::string pattern = formatted("{} {}(@)", instruction, name);
      if (!assembler_.encode(filled(pattern, "0"))) continue;
      add(set, name, (name.ends_with("_sat") ? "" : range_in(pattern)) + " | " + filled(pattern, "0"));
    }
  }

  /// Adds the name if the example assembles.
  void add_if_taken(SymbolSet set, std::string_view name, const Names& arguments, const std::string& example) {
    if (assembler_.encode(example)) add(set, name, arguments_field(arguments) + " | " + example);
  }

  void add_attribute() {
    for (const std::string_view pattern : {"v_interp_p1_f32 v0, v1, attr@.x", "lds_param_load v0, attr@.x"}) {
      if (!assembler_.encode(filled(pattern, "0"))) continue;
      add(SymbolSet::Attribute, "attr", range_in(pattern) + " arguments=x,y,z,w | " + filled(pattern, "0"));
    }
  }

 private:
  static std::string arguments_field(const Names& arguments) {
    return arguments.empty() ? "" : " arguments=" + joined(arguments, ",");
  }

  void add(SymbolSet set, std::string_view name, std::string_view rest) {
    rows_.add(name_of(set), name, rest, assembler_.target());
  }

  /// A slot that LLVM gives no name goes by its place, as in "#1".
  std::int64_t value_at(const Encoded& encoded, const Place& place) const {
    const int slot = place.slot.starts_with('#') ? place.slot[1] - '0' : encoded.opcode->slot_named(place.slot);
    if (slot < 0) throw std::runtime_error(formatted("{} has no slot {}", encoded.opcode->name, place.slot));
    return assembler_.integer_in(slot) >> place.low & ((1 << place.width) - 1);
  }

  std::string range_in(std::string_view pattern) {
    const FieldEncoder encoder = [&](std::int64_t value) -> std::optional<std::string> {
      std::optional<Encoded> encoded = assembler_.encode(filled(pattern, std::to_string(value)));
      return encoded ? std::optional(std::move(encoded->bytes)) : std::nullopt;
    };
    return range_field(find_range(encoder, 0));
  }

  /// `pattern` has its `@` where the stream would go. An operation that several messages take is listed once.
  bool add_operation(const std::string& operation, const std::string& pattern) {
    const std::optional<Encoded> encoded = assembler_.encode(filled(pattern, ""));
    if (!encoded) return false;
    if (std::ranges::count(operations_, operation) > 0) return true;
    operations_.push_back(operation);
    std::string rest = formatted(" value={}", value_at(*encoded, {"#0", 4, 3}));
    if (assembler_.encode(filled(pattern, ", 0"))) rest += range_in(filled(pattern, ", @"));
    add(SymbolSet::MessageOperation, operation, rest + " | " + filled(pattern, ""));
    return true;
  }

  Assembler& assembler_;
  RowCollector& rows_;
  Names operations_;
};

struct Swizzle {
  std::string_view mode;
  std::string_view parameters;
  std::string_view sample;
};

constexpr auto swizzles = std::to_array<Swizzle>({
    {"QUAD_PERM", "lane0 lane1 lane2 lane3", "0,1,2,3"},
    {"BITMASK_PERM", "mask", "\"01pip\""},
    {"BROADCAST", "group_size lane", "4,1"},
    {"SWAP", "group_size", "1"},
    {"REVERSE", "group_size", "4"},
    {"FFT", "pattern", "0"},
    {"ROTATE", "direction count", "0,1"},
});

}  // namespace

void probe_symbols(Assembler& assembler, RowCollector& rows) {
  static const std::vector<Family> all_families = families();
  static const Names dependency_counters = llvm_strings("depctr_");
  SymbolProbe probe(assembler, rows);
  for (const Family& family : all_families) probe.add_family(family);
  probe.add_messages();
  probe.add_attribute();
  probe.add_counters(SymbolSet::WaitCounter, words("vmcnt expcnt lgkmcnt vmcnt_sat expcnt_sat lgkmcnt_sat"),
                     "s_waitcnt");
  probe.add_counters(SymbolSet::DependencyCounter, dependency_counters, "s_waitcnt_depctr");
  probe.add_if_taken(SymbolSet::DelayField, "instid0", delay_dependencies, "s_delay_alu instid0(VALU_DEP_1)");
  probe.add_if_taken(SymbolSet::DelayField, "instskip", delay_skips, "s_delay_alu instskip(NEXT)");
  probe.add_if_taken(SymbolSet::DelayField, "instid1", delay_dependencies, "s_delay_alu instid1(VALU_DEP_1)");
  for (const Swizzle& swizzle : swizzles) {
    probe.add_if_taken(SymbolSet::SwizzleMode, swizzle.mode, words(swizzle.parameters),
                       formatted("ds_swizzle_b32 v0, v1 offset:swizzle({},{})", swizzle.mode, swizzle.sample));
  }
}

}  // namespace gfxasm::probe
