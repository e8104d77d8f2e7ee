// A cause is a guess at why a line was refused, with the experiments that would bear it out.
#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "diagnose/refusals/line.h"

namespace gfxasm::refusals {

struct LineEdit {
  TextRange range;
  /// "\n" starts a further instruction.
  std::string text;
};

using Edits = std::vector<LineEdit>;

/// Offered as a fix if the line assembles with it.
struct Mend {
  std::string title;
  Edits edits;
  FixSafety safety = FixSafety::Unsafe;
};

struct LineNote {
  TextRange place;
  std::string message;
};

enum class Evidence : std::uint8_t {
  /// The line must assemble with one of the proofs.
  Assembles,
  /// It is enough if, with a proof, the operands match and LLVM objects only to how they combine.
  Matches,
  /// The database or LLVM's message settles it, unless a later cause is borne out by experiment.
  Likely,
  Certain,
};

struct Cause {
  std::string_view rule;
  TextRange place;
  std::string message;
  Evidence evidence = Evidence::Assembles;
  /// Changes that undo this mistake and no other. They need make no sense as code.
  std::vector<Edits> proofs;
  std::vector<Mend> mends;
  std::vector<LineNote> notes;

  /// Adds a mend that is also a proof.
  void prove_by(Mend mend) {
    proofs.push_back(mend.edits);
    mends.push_back(std::move(mend));
  }
};

/// The likeliest first.
using Causes = std::vector<Cause>;

/// The edited text; nothing if two edits overlap.
std::optional<std::string> edited(std::string_view text, Edits edits);

/// Takes `range` out, with the comma and the blanks that set it apart, but no comment.
Edits removal(const Line& line, TextRange range);

Mend remove_part(const Line& line, const Part& part);

/// "write 'text'", in place of `range`.
Mend write_instead(TextRange range, std::string text, FixSafety safety = FixSafety::Unsafe);

/// Writes the modifier `text` where the order of `form` wants it.
LineEdit modifier_insertion(const Clause& clause, const isa::Form& form, std::string_view text);

}  // namespace gfxasm::refusals
