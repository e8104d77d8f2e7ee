// Accepts what completion offers, and has the assembler judge the result. GFXASM_SWEEP_FORMS widens the sweep.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdlib>
#include <random>
#include <utility>

#include "base/lexical.h"
#include "base/strings.h"
#include "isa/instructions.h"
#include "program/trial.h"
#include "support/typing.h"

namespace gfxasm::test::oracle_completion_sweep {
namespace {

using completion::Item;
using completion::Kind;
using completion::List;

constexpr std::string_view symbols = ".set small, 2\n.set large, 0x12345\n.set vgprOdd, 33\n.set sgprEven, 40\n";

/// Lines of which one must assemble, or none may.
struct Claim {
  std::vector<std::string> lines;
  bool is_accepted = true;
};

class Sweep {
 public:
  Sweep(std::string_view chip, int wave_size)
      : snapshots_(snapshots_of(chip, symbols, {.wave_size = wave_size})),
        target_(snapshots_[0]->analysis().target.value()),
        random_(isa::index_of(*target_.chip) + wave_size) {}

  const isa::Target& target() const { return target_; }

  struct Choice {
    Item item;
    std::string line;
  };

  /// Each item at the mark, and the line that it gives.
  std::vector<Choice> choices(const std::string& marked) const {
    const Cursor cursor = cursor_in(snapshots_, std::string(symbols) + marked);
    const List list = completion::complete(snapshots_, cursor);
    std::vector<Choice> result;
    result.reserve(list.items.size());
    for (const Item& item : list.items)
      result.push_back({item, accepted(cursor.file->text(), list, item).substr(symbols.size())});
    return result;
  }

  /// The line, and what becomes of it when the user goes on to accept the modifiers that it is said to need.
  std::vector<std::string> finished(const std::string& line) const {
    std::vector<std::string> lines{line};
    for (const Choice& next : choices(line + " <|>")) {
      if (next.item.rank != completion::Rank::Needed || next.item.kind != Kind::Modifier) continue;
      const std::vector<std::string> further = finished(next.line);
      lines.insert(lines.end(), further.begin(), further.end());
      break;
    }
    return lines;
  }

  template <typename T>
  std::vector<T> sample(const std::vector<T>& all, size_t count) {
    std::vector<T> some;
    std::ranges::sample(all, std::back_inserter(some), static_cast<std::ptrdiff_t>(count), random_);
    return some;
  }

  std::vector<const isa::Form*> some_forms() {
    const char* const wanted = std::getenv("GFXASM_SWEEP_FORMS");
    std::vector<const isa::Form*> forms;
    for (const std::string_view name : sample(isa::mnemonics(target_), wanted == nullptr ? 40 : std::stoul(wanted))) {
      const std::vector<isa::Form>& all = isa::find_instruction(target_, name)->forms;
      forms.push_back(&all[random_() % all.size()]);
    }
    return forms;
  }

  void expect(Claim claim) { claims_.push_back(std::move(claim)); }

  /// Returns how many claims there were.
  size_t judge() {
    std::vector<Trial> trials;
    for (const Claim& claim : claims_) {
      for (const std::string& line : claim.lines)
        trials.push_back({line, {{"small", 2}, {"large", 0x12345}, {"vgprOdd", 33}, {"sgprEven", 40}}});
    }
    const Result<std::vector<TrialResult>> results = run_trials(assembler(), target_, trials);
    REQUIRE(results);
    std::span<const TrialResult> rest = *results;
    for (const Claim& claim : claims_) {
      const bool is_accepted = std::ranges::any_of(rest.first(claim.lines.size()), &TrialResult::is_accepted);
      if (is_accepted != claim.is_accepted)
        FAIL_CHECK(
            (target_.id() + (is_accepted ? " withholds " : " offers ") + claim.lines[0] + " // " + rest[0].refusal));
      rest = rest.subspan(claim.lines.size());
    }
    return std::exchange(claims_, {}).size();
  }

 private:
  std::vector<std::shared_ptr<Snapshot>> snapshots_;
  isa::Target target_;
  std::mt19937 random_;
  std::vector<Claim> claims_;
};

template <typename Body>
void on_each_target(size_t fewest_claims, Body body) {
  const std::vector<std::pair<std::string_view, int>> targets{
      {"gfx600", 64},  {"gfx803", 64},  {"gfx906", 64},  {"gfx90a", 64},  {"gfx950", 64},
      {"gfx1030", 64}, {"gfx1100", 32}, {"gfx1201", 32}, {"gfx1250", 32},
  };
  for (const auto& [chip, wave_size] : targets) {
    Sweep sweep(chip, wave_size);
    body(sweep);
    CHECK(sweep.judge() >= fewest_claims);
  }
}

std::vector<TextRange> parts_of(std::string_view line) {
  return split_statement(line, TextRange::of(line, line));
}

/// The form's example with the mark in place of each operand.
std::vector<std::string> marked_operands(const isa::Form& form) {
  const std::vector<TextRange> parts = parts_of(form.example);
  size_t first = 1;
  if (form.kind == isa::FormKind::VopdY || form.kind == isa::FormKind::Vopd3Y) {
    while (parts[first - 1].in(form.example) != "::") ++first;
    ++first;
  }
  std::vector<std::string> lines;
  for (size_t index = first; index < std::min(parts.size(), first + form.operands.size()); ++index)
    lines.push_back(std::string(form.example).replace(parts[index].begin, parts[index].size(), "<|>"));
  return lines;
}

/// The lines, and each with an operand whose width follows a modifier at every other width.
std::vector<std::string> with_any_width(std::vector<std::string> lines, const isa::Form& form) {
  for (size_t index = 0; index < form.operands.size(); ++index) {
    for (const std::string& line : std::vector(lines)) {
      const TextRange part = parts_of(line).at(index + 1);
      for (const int bits : form.operands[index].widths_bits) {
        const int count = bits / 32;
        std::string list = "[v100";
        for (int entry = 1; entry < count; ++entry) list += ", v" + std::to_string(100 + entry);
        const std::string tuple = "v[100:" + std::to_string(99 + count) + "]";
        for (const std::string& text : {tuple, list + "]"})
          lines.push_back(std::string(line).replace(part.begin, part.size(), text));
      }
    }
  }
  return lines;
}

/// What the item says beside its label is part of the offer.
Claim claim_of(const Sweep& sweep, const Sweep::Choice& choice, const isa::Form& form) {
  const bool resizes = choice.item.detail.starts_with("may resize") || choice.item.detail.starts_with("needs");
  return {resizes ? with_any_width(sweep.finished(choice.line), form) : sweep.finished(choice.line)};
}

/// The operand may belong to a longer form, as an atomic's result does, or wait for the modifier that gives its width.
Claim claim_of_operand(const Sweep& sweep, const std::string& line, const isa::Form& form) {
  Claim claim{sweep.finished(line)};
  if (line.starts_with("flat_") || line.starts_with("global_")) {
    const std::vector<Sweep::Choice> next = sweep.choices(line + ", <|>");
    if (!next.empty() && next[0].item.kind != Kind::Modifier)
      std::ranges::copy(sweep.finished(next[0].line), std::back_inserter(claim.lines));
  }
  for (const isa::Modifier& modifier : form.modifiers) {
    for (const isa::ModifierValue& value : modifier.values) {
      if (!modifier.resizes.empty())
        claim.lines.push_back(line + " " + std::string(modifier.name) + ":" + std::string(value.text));
    }
  }
  return claim;
}

/// A spelling with a value that changes something, for each modifier of the target.
std::map<std::string, std::string> modifier_spellings(const isa::Target& target) {
  std::map<std::string, std::string> spellings;
  for (const std::string_view name : isa::mnemonics(target)) {
    for (const isa::Form& form : isa::find_instruction(target, name)->forms) {
      for (const isa::Modifier& modifier : form.modifiers) {
        if (!modifier.example.ends_with(":" + std::string(modifier.default_value)))
          spellings.emplace(modifier.name, modifier.example);
      }
    }
  }
  return spellings;
}

TEST_CASE("every mnemonic that completion offers assembles with its placeholders") {
  on_each_target(700, [](Sweep& sweep) {
    for (const std::string start : {"b", "d", "e", "f", "g", "i", "s", "t", "v_c", "v_"}) {
      for (const Sweep::Choice& choice : sweep.choices(start + "<|>")) {
        if (choice.item.kind == Kind::Instruction && choice.item.label.starts_with(start))
          sweep.expect({{choice.line}});
      }
    }
  });
}

TEST_CASE("every second half that completion offers assembles with the first") {
  for (const std::string_view chip : {"gfx1100", "gfx1201", "gfx1250"}) {
    Sweep sweep(chip, 32);
    std::vector<std::string> firsts{
        "v_dual_add_f32 v1, v6, v10 ::", "v_dual_mul_f32 v3, s1, v2 ::", "v_dual_mov_b32 v0, 0x1234 ::"};
    for (const Sweep::Choice& first : sweep.choices("v_dual_<|>"))
      firsts.push_back(first.line.substr(0, first.line.find("::") + 2));
    // LLVM 22 reports a bank conflict that is none if this instruction writes v0.
    std::ranges::replace(firsts, std::string("v_dual_dot2acc_f32_bf16 v0, v4, v8 ::"),
                         std::string("v_dual_dot2acc_f32_bf16 v1, v4, v8 ::"));
    for (const std::string& first : firsts) {
      for (const Sweep::Choice& second : sweep.choices(first + " <|>")) sweep.expect({{second.line}});
    }
    CHECK(sweep.judge() > 200);
  }
}

TEST_CASE("the operands that completion offers assemble") {
  on_each_target(500, [](Sweep& sweep) {
    for (const isa::Form* const form : sweep.some_forms()) {
      for (const std::string& marked : marked_operands(*form)) {
        const std::vector<Sweep::Choice> choices = sweep.choices(marked);
        std::vector<Sweep::Choice> tried = sweep.sample(choices, 8);
        std::ranges::copy_if(choices, std::back_inserter(tried), [&](const Sweep::Choice& choice) {
          return !std::ranges::any_of(choice.item.label, is_digit) || choice.item.label == "m0" ||
                 &choice == &choices.back();
        });
        for (const Sweep::Choice& choice : tried) {
          sweep.expect(claim_of_operand(sweep, choice.line, *form));
        }
      }
    }
  });
}

TEST_CASE("the modifiers and values that completion offers assemble and the withheld ones do not") {
  on_each_target(500, [](Sweep& sweep) {
    const std::map<std::string, std::string> spellings = modifier_spellings(sweep.target());
    for (const isa::Form* const form : sweep.some_forms()) {
      // A name where an operand may stand is a symbol to the assembler.
      if (form->operands.empty() || form->operands.back().kind >= isa::OperandKind::WaitCounters) continue;
      std::string line = form->example;
      for (int round = 0; round < 2; ++round) {
        std::vector<Sweep::Choice> choices = sweep.choices(line + " <|>");
        std::map<std::string, std::string> withheld = spellings;
        for (const Sweep::Choice& choice : choices) {
          withheld.erase(choice.item.label);
          sweep.expect(claim_of(sweep, choice, *form));
          if (choice.item.text.empty()) continue;
          for (const Sweep::Choice& value : sweep.sample(sweep.choices(line + " " + choice.item.text + "<|>"), 4))
            sweep.expect(claim_of(sweep, value, *form));
        }
        for (const auto& [name, spelling] : withheld) sweep.expect({{line + " " + spelling}, false});
        std::erase_if(choices,
                      [&](const Sweep::Choice& choice) { return claim_of(sweep, choice, *form).lines.size() > 1; });
        if (choices.empty()) break;
        line = sweep.sample(choices, 1)[0].line;
      }
    }
  });
}

TEST_CASE("the symbolic operands that completion offers assemble") {
  on_each_target(40, [](Sweep& sweep) {
    for (const std::string marked :
         {"s_getreg_b32 s0, hwreg(HW<|>)", "s_sendmsg sendmsg(MSG<|>)", "s_sendmsg_rtn_b32 s0, sendmsg(MSG<|>)",
          "s_sendmsg sendmsg(MSG_SYSMSG, SYS<|>)", "s_waitcnt vmcnt(1) <|>", "s_waitcnt lgkmcnt(<|>)",
          "s_waitcnt_depctr depctr_va_vdst(1) <|>", "s_delay_alu instid0(NO_DEP) <|>", "s_delay_alu instskip(<|>)",
          "s_delay_alu instid0(NO_DEP) | <|>", "s_set_gpr_idx_on s0, gpr_idx(SRC0, <|>)", "s_version UC<|>",
          "exp <|> v0, v1, v2, v3", "v_interp_mov_f32 v0, <|>, attr0.x", "v_interp_p1_f32 v0, v1, <|>",
          "ds_swizzle_b32 v0, v1 offset:swizzle(<|>)", "tbuffer_load_format_x v0, off, s[0:3], s4 format:<|>",
          "tbuffer_load_format_x v0, off, s[0:3], s4 format:[BUF_DATA_FORMAT_32, <|>]"}) {
      if (isa::find_instruction(sweep.target(), split(marked, " ")[0]) == nullptr) continue;
      for (const Sweep::Choice& choice : sweep.choices(marked)) sweep.expect({{choice.line}});
    }
  });
}

}  // namespace
}  // namespace gfxasm::test::oracle_completion_sweep
