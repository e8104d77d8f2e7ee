// Suffixes such as `_e32` that ask for an encoding that cannot be had.
#include "base/format.h"
#include "diagnose/refusals/causes.h"
#include "diagnose/refusals/wording.h"

namespace gfxasm::refusals {
namespace {

TextRange suffix_of(const Clause& clause) {
  return TextRange::between(clause.mnemonic.end - clause.resolved.typed.suffix.size(), clause.mnemonic.end);
}

/// `_e32` and `_e64` choose only a size; the other suffixes change what the operands mean.
bool is_size_suffix(std::string_view suffix) {
  return suffix == "_e32" || suffix == "_e64";
}

Mend without_suffix(const Clause& clause) {
  const std::string_view suffix = clause.resolved.typed.suffix;
  return {formatted("remove '{}'", suffix),
          {{suffix_of(clause), ""}},
          is_size_suffix(suffix) ? FixSafety::Safe : FixSafety::Unsafe};
}

}  // namespace

Cause absent_encoding(const Line& line, const Clause& clause) {
  const isa::TypedMnemonic& typed = clause.resolved.typed;
  Cause cause{"wrong-encoding-suffix", suffix_of(clause),
              formatted("'{}' has no '{}' encoding on {}", typed.name, typed.suffix, line.chip()), Evidence::Certain};
  if (typed.suffix == "_sdwa" && !isa::has_modifier(line.target, "src0_sel"))
    cause.message =
        formatted("{} has no SDWA encoding{}", line.chip(), where_it_is(isa::chips_with_modifier("src0_sel")));
  if (typed.suffix.ends_with("_dpp") && !isa::has_modifier(line.target, "row_mask"))
    cause.message =
        formatted("{} has no DPP encoding{}", line.chip(), where_it_is(isa::chips_with_modifier("row_mask")));
  cause.mends.push_back(without_suffix(clause));
  return cause;
}

void add_needless_suffix(const Reading& reading, Causes& causes) {
  if (!reading.best().mismatches.empty() || !is_size_suffix(reading.clause.resolved.typed.suffix)) return;
  const isa::TypedMnemonic& typed = reading.clause.resolved.typed;
  causes.push_back(
      {"wrong-encoding-suffix", suffix_of(reading.clause),
       formatted("on {} '{}' takes these operands only without '{}'", reading.line.chip(), typed.name, typed.suffix)});
  causes.back().prove_by(without_suffix(reading.clause));
}

void add_forced_encoding(const Reading& reading, const Cause& mismatch, Causes& causes) {
  const Clause& clause = reading.clause;
  const std::string_view suffix = clause.resolved.typed.suffix;
  if (!is_size_suffix(suffix) || mismatch.rule == "operand-count") return;
  const std::string what = formatted("the '{}' encoding cannot hold this line: {}", suffix, mismatch.message);
  if (suffix == "_e32") {
    causes.push_back({"wrong-encoding-suffix", mismatch.place, what + "; '_e64' can"});
    causes.back().prove_by({"write '_e64'", {{suffix_of(clause), "_e64"}}, FixSafety::Safe});
  }
  causes.push_back({"wrong-encoding-suffix", mismatch.place, what + "; remove the suffix"});
  causes.back().prove_by(without_suffix(clause));
}

}  // namespace gfxasm::refusals
