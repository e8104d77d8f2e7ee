#include "flow/hazards/table.h"

#include <algorithm>
#include <limits>
#include <map>
#include <stdexcept>
#include <tuple>
#include <unordered_map>

#include "base/strings.h"

namespace gfxasm::flow::hazards {
namespace {

/// Gives each word a bit as it is met.
template <typename Term>
class Vocabulary {
 public:
  explicit Vocabulary(Term (*meaning_of)(std::string_view)) : meaning_of_(meaning_of) {}

  Choice compile(std::string_view text) {
    Choice choice;
    for (const std::string_view words : split(text, ",")) {
      Choice::Alternative& alternative = choice.alternatives.emplace_back();
      for (const std::string_view word : split(words, "+")) {
        if (word.starts_with('!')) {
          alternative.forbidden |= bit_of(word.substr(1));
        } else {
          alternative.required |= bit_of(word);
        }
      }
    }
    return choice;
  }

  /// Those of `asked` that hold.
  template <typename... Subjects>
  Terms terms_of(Terms asked, const Subjects&... subjects) const {
    Terms terms = 0;
    for (size_t index = 0; index < meanings_.size(); ++index) {
      if (((asked >> index) & 1) != 0) terms |= Terms{meanings_[index](subjects...)} << index;
    }
    return terms;
  }

  Terms stems() const {
    Terms terms = 0;
    for (size_t index = 0; index < words_.size(); ++index) terms |= Terms{is_stem(words_[index])} << index;
    return terms;
  }

 private:
  Terms bit_of(std::string_view word) {
    const size_t index = std::ranges::find(words_, word) - words_.begin();
    if (index == std::numeric_limits<Terms>::digits) throw std::length_error("a hazard table uses too many words");
    if (index == words_.size()) {
      words_.push_back(word);
      meanings_.push_back(meaning_of_(word));
    }
    return Terms{1} << index;
  }

  Term (*meaning_of_)(std::string_view);
  std::vector<std::string_view> words_;
  std::vector<Term> meanings_;
};

/// A hazard's choices of instructions.
class InstructionChoices {
 public:
  InstructionChoices(const isa::Hazard& hazard, Vocabulary<InstructionTerm>& words)
      : hazard_(hazard),
        before_(words.compile(hazard.before.instructions)),
        through_(words.compile(hazard.through)),
        before_ends_(words.compile(hazard.before_ends)),
        first_(words.compile(hazard.first.instructions)),
        kind_(words.compile(hazard.kind)),
        second_(words.compile(hazard.second.instructions)),
        counts_(words.compile(hazard.counts)),
        ends_(words.compile(hazard.ends)),
        unless_(words.compile(hazard.unless)),
        doubt_(words.compile(hazard.doubt)),
        // These hazards can outlast a call, and yet LLVM does nothing about that.
        calls_(words.compile(hazard.cure == isa::Cure::SNop ? "" : "call")) {}

  Effect effect_of(const Subject& subject, Terms terms, int passes) const {
    Effect effect{.is_before = before_.matches(terms),
                  .is_through = through_.matches(terms),
                  .ends_before = before_ends_.matches(terms),
                  .is_first = first_.matches(terms) && (kind_.empty() || kind_.matches(terms)) &&
                              (hazard_.passes == 0 || hazard_.passes == passes),
                  .is_second = second_.matches(terms),
                  .ends = ends_.matches(terms),
                  .counts_for_unless = unless_.matches(terms),
                  .casts_doubt = doubt_.matches(terms) || calls_.matches(terms)};
    effect.weight = counts_.empty() ? nop_wait_states(subject.program, subject.form).value_or(1)
                                    : static_cast<int>(counts_.matches(terms));
    for (const isa::Wait& wait : subject.waits) {
      if (std::ranges::count(hazard_.waits, isa::name_of(wait.counter)) != 0)
        effect.waits_for = std::min<int>(effect.waits_for, wait.count);
    }
    if (subject.mnemonic == "s_wait_idle" && !hazard_.waits.empty()) effect.waits_for = 0;
    return effect;
  }

 private:
  const isa::Hazard& hazard_;
  Choice before_;
  Choice through_;
  Choice before_ends_;
  Choice first_;
  Choice kind_;
  Choice second_;
  Choice counts_;
  Choice ends_;
  Choice unless_;
  Choice doubt_;
  Choice calls_;
};

}  // namespace

Table::Table(const Program& program, const isa::Hazards& hazards, Completion completion) : program_(program) {
  Vocabulary<InstructionTerm> instruction_words(instruction_term);
  Vocabulary<RegisterTerm> register_words(register_term);
  std::vector<InstructionChoices> choices;
  choices.reserve(hazards.size());
  for (const isa::Hazard* hazard : hazards) {
    choices.emplace_back(*hazard, instruction_words);
    rows_.push_back({hazard, register_words.compile(hazard->before.registers),
                     register_words.compile(hazard->first.registers),
                     register_words.compile(hazard->second.registers)});
  }
  // The bytes of a wait or an `s_nop` hold counts, which no term tells.
  std::map<std::tuple<Terms, int, decltype(Form::byte_storage)>, Index> known;
  const Terms stems = instruction_words.stems();
  std::unordered_map<std::string_view, Terms> stems_by_mnemonic;
  for (const Form& form : program.forms) {
    const Subject subject(program, form);
    const auto [by_name, is_new_name] = stems_by_mnemonic.try_emplace(subject.mnemonic);
    if (is_new_name) by_name->second = instruction_words.terms_of(stems, subject);
    const Terms terms = by_name->second | instruction_words.terms_of(~stems, subject);
    const int passes = passes_of(subject);
    const bool has_counts = subject.mnemonic.starts_with("s_wait") || subject.mnemonic == "s_nop";
    const auto [entry, is_new] =
        known.try_emplace({terms, passes, has_counts ? form.byte_storage : Form().byte_storage}, profiles_.size());
    if (is_new) {
      Profile& profile = profiles_.emplace_back();
      for (const InstructionChoices& row : choices) profile.effects.push_back(row.effect_of(subject, terms, passes));
    }
    forms_.push_back({entry->second, static_cast<Index>(access_terms_.size())});
    for (const RegisterAccess& access : subject.accesses)
      access_terms_.push_back(register_words.terms_of(~Terms{0}, subject, access));
  }
  find_starts(completion);
}

void Table::find_starts(Completion completion) {
  for (size_t row = 0; row < rows_.size(); ++row) {
    const auto completes = [&](const Profile& profile) { return profile.effects[row].is_second; };
    const auto opens = [&](const Profile& profile) { return profile.effects[row].is_first; };
    if (std::ranges::none_of(profiles_, opens)) continue;
    if (completion == Completion::InProgram && std::ranges::none_of(profiles_, completes)) continue;
    const bool is_plain = rows_[row].hazard->before.instructions.empty() && !rows_[row].hazard->needs_expert_mode;
    for (Profile& profile : profiles_) {
      if (profile.effects[row].is_before || profile.effects[row].is_first)
        (is_plain ? profile.starts : profile.may_start).push_back(row);
    }
  }
}

Terms Table::terms_of(Index form, const RegisterAccess& access) const {
  const std::span<const RegisterAccess> accesses = program_.accesses_of(program_.forms[form]);
  const auto found = std::ranges::find_if(accesses, [&](const RegisterAccess& each) {
    return each.role == access.role && each.access == access.access && each.registers.file == access.registers.file;
  });
  return access_terms_[forms_[form].first_access + (found - accesses.begin())];
}

}  // namespace gfxasm::flow::hazards
