// ide/pressure/ tells what a kernel takes of the hardware, and what its registers hold.
#pragma once

#include "flow/liveness.h"
#include "ide/snapshot.h"

namespace gfxasm {

struct NamedCount {
  std::string_view name;
  std::uint32_t count = 0;
};

/// Of one kernel, function or fragment, with the functions that it calls. It has views into the snapshot.
struct KernelStats {
  flow::UnitKind kind = flow::UnitKind::Fragment;
  /// For a fragment, its section's.
  std::string_view name;
  /// Its label, or a fragment's first statement.
  FileRange place;
  isa::Target target;

  /// Nothing without a descriptor.
  std::optional<RegisterCounts> allocated;
  std::optional<std::int64_t> lds_bytes;
  std::optional<std::int64_t> scratch_bytes;
  /// Up to the highest register that the code names.
  RegisterCounts used;
  /// Of each file by itself.
  RegisterCounts peak;
  /// Where the most VGPRs and AGPRs together are live, and then the most SGPRs.
  FileRange peak_place;
  /// False if some of its code or registers could not be followed.
  bool is_complete = true;

  /// Without a descriptor, what a kernel would take that allocated just `used`.
  isa::Resources resources;
  isa::Occupancy occupancy;
  std::optional<isa::Savings> savings;

  std::uint32_t code_bytes = 0;
  /// One for each instruction, by address.
  std::span<const flow::StepPressure> pressure;
};

/// By address. There is none if errors keep the code from being laid out.
std::vector<KernelStats> kernel_stats(Snapshot& snapshot);

/// Those that start on the cursor's line, or else those that run it.
std::vector<KernelStats> kernel_stats_at(Snapshot& snapshot, const Cursor& cursor);

struct InstructionMix {
  /// Every class, in a fixed order.
  std::vector<NamedCount> classes;
  /// The most frequent first.
  std::vector<NamedCount> mnemonics;
};

InstructionMix instruction_mix(Snapshot& snapshot, const KernelStats& stats);

/// The most that is live in each of at most `count` equal stretches of the code.
std::vector<RegisterCounts> pressure_profile(const KernelStats& stats, size_t count);

/// "vgprs", "sgprs", "lds" or "workgroup-size". None if the chip can hold no more waves.
std::vector<std::string_view> occupancy_limits(const isa::Occupancy& occupancy);

/// "kernel", "function" or "fragment".
std::string_view name_of(flow::UnitKind kind);

}  // namespace gfxasm
