// The wait counters of each generation, and the immediates of the instructions that wait for them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "isa/target.h"

namespace gfxasm::isa {

enum class Counter : std::uint8_t {
  Vm,
  Exp,
  Lgkm,
  Vs,
  Load,
  Store,
  Ds,
  Km,
  Sample,
  Bvh,
  Async,
  Tensor,
  X,
  // The dependencies of `s_wait_alu` and `s_waitcnt_depctr`.
  HoldCnt,
  SaSdst,
  VaVdst,
  VaSdst,
  VaSsrc,
  VaVcc,
  VmVsrc,
};

/// As the assembler spells it: "vmcnt", "loadcnt", "depctr_va_vdst".
std::string_view name_of(Counter counter);

/// What it counts, in the plural: "vector memory loads".
std::string_view counted_by(Counter counter, Generation generation);

/// The largest count, which means "do not wait". Nothing if the chip lacks the counter.
std::optional<int> counter_limit(const Chip& chip, Counter counter);

/// How many bits of its count `s_nop` reads.
int nop_count_bits(Generation generation);

/// The wave goes on when the counter is at most `count`.
struct Wait {
  Counter counter = Counter::Vm;
  int count = 0;

  bool operator==(const Wait&) const = default;
};

/// The counters that `mnemonic` has a field for on `chip`. None if it is not a wait there.
std::vector<Counter> counters_of(const Chip& chip, std::string_view mnemonic);

/// What `mnemonic` with this immediate waits for; a counter at its limit is left out. The SGPR that `s_waitcnt_vscnt`
/// and its kin also name is taken to be `null`. On gfx12, `s_waitcnt` waits for everything whatever its immediate.
std::vector<Wait> decode_waits(const Chip& chip, std::string_view mnemonic, std::uint16_t immediate);

/// The immediate that waits for `waits` and nothing else, with the lowest count of each counter. Nothing if `mnemonic`
/// has no field for one of them, or a count does not fit.
std::optional<std::uint16_t> encode_waits(const Chip& chip, std::string_view mnemonic, std::span<const Wait> waits);

}  // namespace gfxasm::isa
