#include "isa/wait_counts.h"

#include <algorithm>
#include <array>
#include <bit>

#include "isa/encoding_data.h"

namespace gfxasm::isa {
namespace {

using enum Counter;

struct WaitField {
  std::string_view mnemonic;
  std::string_view chips;
  Counter counter;
  /// The bits of the immediate that hold the count, lowest first.
  std::uint16_t mask;
};

constexpr std::array<WaitField, 33> wait_fields{{
    {"s_waitcnt", "6-8", Vm, 0x000f},
    {"s_waitcnt", "9-10", Vm, 0xc00f},
    {"s_waitcnt", "11", Vm, 0xfc00},
    {"s_waitcnt", "6-10", Exp, 0x0070},
    {"s_waitcnt", "11", Exp, 0x0007},
    {"s_waitcnt", "6-9", Lgkm, 0x0f00},
    {"s_waitcnt", "10", Lgkm, 0x3f00},
    {"s_waitcnt", "11", Lgkm, 0x03f0},
    {"s_waitcnt_vmcnt", "10-11", Vm, 0x3f},
    {"s_waitcnt_expcnt", "10-11", Exp, 0x07},
    {"s_waitcnt_lgkmcnt", "10-11", Lgkm, 0x3f},
    {"s_waitcnt_vscnt", "10-11", Vs, 0x3f},
    {"s_wait_loadcnt", "12+", Load, 0x3f},
    {"s_wait_storecnt", "12+", Store, 0x3f},
    {"s_wait_dscnt", "12+", Ds, 0x3f},
    {"s_wait_kmcnt", "12+", Km, 0x1f},
    {"s_wait_expcnt", "12", Exp, 0x07},
    {"s_wait_samplecnt", "12", Sample, 0x3f},
    {"s_wait_bvhcnt", "12", Bvh, 0x07},
    {"s_wait_asynccnt", "12.5", Async, 0x3f},
    {"s_wait_tensorcnt", "12.5", Tensor, 0x3f},
    {"s_wait_xcnt", "12.5", X, 0x3f},
    {"s_wait_loadcnt_dscnt", "12+", Load, 0x3f00},
    {"s_wait_loadcnt_dscnt", "12+", Ds, 0x003f},
    {"s_wait_storecnt_dscnt", "12+", Store, 0x3f00},
    {"s_wait_storecnt_dscnt", "12+", Ds, 0x003f},
    {"s_wait_alu", "10+,!RDNA1", HoldCnt, 0x0080},
    {"s_wait_alu", "10+", SaSdst, 0x0001},
    {"s_wait_alu", "10+", VaVdst, 0xf000},
    {"s_wait_alu", "10+", VaSdst, 0x0e00},
    {"s_wait_alu", "10+", VaSsrc, 0x0100},
    {"s_wait_alu", "10+", VaVcc, 0x0002},
    {"s_wait_alu", "10+", VmVsrc, 0x001c},
}};

struct CounterText {
  std::string_view name;
  std::string_view counts;
};

constexpr std::array<CounterText, 20> counter_texts{{
    {"vmcnt", "vector memory loads"},
    {"expcnt", "exports and other reads of VGPRs"},
    {"lgkmcnt", "LDS, GDS, scalar memory and message operations"},
    {"vscnt", "vector memory stores"},
    {"loadcnt", "vector memory loads"},
    {"storecnt", "vector memory stores"},
    {"dscnt", "LDS operations"},
    {"kmcnt", "scalar memory and message operations"},
    {"samplecnt", "image samples"},
    {"bvhcnt", "ray intersections"},
    {"asynccnt", "asynchronous LDS transfers"},
    {"tensorcnt", "tensor transfers"},
    {"xcnt", "address translations"},
    {"depctr_hold_cnt", "holds (which the manuals do not explain)"},
    {"depctr_sa_sdst", "SALU writes of SGPRs"},
    {"depctr_va_vdst", "VALU writes of VGPRs"},
    {"depctr_va_sdst", "VALU writes of SGPRs"},
    {"depctr_va_ssrc", "VALU reads of SGPRs"},
    {"depctr_va_vcc", "VALU writes of VCC"},
    {"depctr_vm_vsrc", "reads of VGPRs by memory instructions"},
}};
static_assert(counter_texts.size() == static_cast<size_t>(VmVsrc) + 1);

std::vector<WaitField> fields_of(const Chip& chip, std::string_view mnemonic) {
  if (mnemonic == "s_waitcnt_depctr") mnemonic = "s_wait_alu";
  std::vector<WaitField> fields;
  for (const WaitField& field : wait_fields) {
    if (field.mnemonic == mnemonic && selects(field.chips, chip)) fields.push_back(field);
  }
  return fields;
}

int limit_of(const WaitField& field) {
  return (1 << std::popcount(field.mask)) - 1;
}

int extracted(unsigned immediate, unsigned mask) {
  int count = 0;
  for (int bit = 15; bit >= 0; --bit) {
    if (((mask >> bit) & 1) != 0) count = count * 2 + static_cast<int>((immediate >> bit) & 1);
  }
  return count;
}

unsigned deposited(unsigned count, unsigned mask) {
  unsigned immediate = 0;
  for (int bit = 0; bit < 16; ++bit) {
    if (((mask >> bit) & 1) == 0) continue;
    immediate |= (count & 1) << bit;
    count >>= 1;
  }
  return immediate;
}

}  // namespace

std::string_view name_of(Counter counter) {
  return counter_texts.at(static_cast<size_t>(counter)).name;
}

std::string_view counted_by(Counter counter, Generation generation) {
  if (counter == Vm && generation <= Generation::Gfx9) return "vector memory loads and stores";
  return counter_texts.at(static_cast<size_t>(counter)).counts;
}

std::optional<int> counter_limit(const Chip& chip, Counter counter) {
  for (const WaitField& field : wait_fields) {
    if (field.counter == counter && selects(field.chips, chip)) return limit_of(field);
  }
  return std::nullopt;
}

int nop_count_bits(Generation generation) {
  return generation >= Generation::Gfx12 ? 7 : generation >= Generation::Gfx8 ? 4 : 3;
}

std::vector<Counter> counters_of(const Chip& chip, std::string_view mnemonic) {
  std::vector<Counter> counters;
  for (const WaitField& field : fields_of(chip, mnemonic)) counters.push_back(field.counter);
  return counters;
}

std::vector<Wait> decode_waits(const Chip& chip, std::string_view mnemonic, std::uint16_t immediate) {
  // RDNA4 ISA manual, S_WAITCNT.
  if (mnemonic == "s_waitcnt" && chip.generation == Generation::Gfx12) {
    return {{Load, 0}, {Store, 0}, {Ds, 0}, {Km, 0}, {Exp, 0}, {Sample, 0}, {Bvh, 0}};
  }
  std::vector<Wait> waits;
  for (const WaitField& field : fields_of(chip, mnemonic)) {
    const int count = extracted(immediate, field.mask);
    if (count != limit_of(field)) waits.push_back({field.counter, count});
  }
  return waits;
}

std::optional<std::uint16_t> encode_waits(const Chip& chip, std::string_view mnemonic, std::span<const Wait> waits) {
  const std::vector<WaitField> fields = fields_of(chip, mnemonic);
  if (fields.empty()) return std::nullopt;
  unsigned immediate = 0;
  for (const WaitField& field : fields) immediate |= field.mask;
  for (const Wait wait : waits) {
    const auto field = std::ranges::find(fields, wait.counter, &WaitField::counter);
    if (field == fields.end() || wait.count < 0 || wait.count > limit_of(*field)) return std::nullopt;
    const int count = std::min(wait.count, extracted(immediate, field->mask));
    immediate = (immediate & ~unsigned{field->mask}) | deposited(count, field->mask);
  }
  return immediate;
}

}  // namespace gfxasm::isa
