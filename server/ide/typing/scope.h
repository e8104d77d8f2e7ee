#pragma once

#include <memory>
#include <span>

#include "ide/snapshot.h"
#include "ide/typing/user_names.h"

namespace gfxasm::typing {

/// One for each target, from the last check that finished.
using Snapshots = std::span<const std::shared_ptr<Snapshot>>;

/// What the cursor's line is read against.
struct Scope {
  isa::Target target;
  /// False if the file has no target, and `target` is one of several that it might have.
  bool is_target_known = true;
  True16 true16 = True16::Any;
  /// The triple is for HSA, so that the assembler defines `.amdgcn.next_free_vgpr` and its kin.
  bool is_hsa = true;
  std::shared_ptr<const UserNames> names;
};

/// One for each target that assembles the line. Without a target, one for each architecture that has the line's
/// instruction, the newest first. Never empty.
std::vector<Scope> scopes_of(Snapshots snapshots, const TypedLine& line);

}  // namespace gfxasm::typing
