#include <algorithm>
#include <set>

#include "base/format.h"
#include "base/strings.h"
#include "ide/completion/places.h"
#include "ide/register_files.h"
#include "ide/typing/operand_rules.h"
#include "isa/register_names.h"

namespace gfxasm::completion {
namespace {

using typing::OperandShape;
using typing::TypedInstruction;
using typing::WrittenOperand;

constexpr auto prefixes = std::to_array<std::string_view>({"v", "s", "a", "ttmp"});

bool can_stand(const WrittenOperand& candidate, const TypedInstruction& typed, const isa::Target& target) {
  return std::ranges::any_of(typed.readings, [&](const typing::Reading& reading) {
    return typing::can_stand_at(candidate, *typed.cursor_operand, reading, typed, target);
  });
}

/// How many registers the cursor's operand may have.
std::set<int> register_counts(const TypedInstruction& typed) {
  std::set<int> counts;
  for (const typing::Reading& reading : typed.readings) {
    const isa::Operand& operand = *reading.operands[*typed.cursor_operand];
    if (operand.kind != isa::OperandKind::Register) continue;
    counts.insert(operand.register_count());
    for (const int bits : operand.widths_bits) counts.insert(bits / 32);
  }
  return counts;
}

WrittenOperand numbered(WrittenOperand wrapping, RegisterFile file, std::optional<std::int64_t> first, int count) {
  wrapping.shape = OperandShape::Numbered;
  wrapping.file = file;
  wrapping.first = first;
  wrapping.count = count;
  return wrapping;
}

/// What may follow the register: nothing, `.l` and `.h`, or all three.
std::vector<std::string_view> endings_of(WrittenOperand candidate, const TypedInstruction& typed, const Site& site) {
  std::vector<std::string_view> endings;
  if (can_stand(candidate, typed, site.target)) endings.emplace_back();
  candidate.is_half = true;
  if (candidate.count == 1 && can_stand(candidate, typed, site.target)) endings.insert(endings.end(), {".l", ".h"});
  return endings;
}

/// "4:7", "base:base+3".
std::string index_range(std::string_view first, int count) {
  if (count == 1) return std::string(first);
  const std::optional<std::int64_t> number = parse_integer(first);
  return number ? formatted("{}:{}", first, *number + count - 1) : formatted("{0}:{0}+{1}", first, count - 1);
}

bool may_number_registers(const typing::UserSymbol& symbol, RegisterFile file, const isa::Target& target) {
  return symbol.is_in_force && symbol.value && *symbol.value >= 0 && *symbol.value < size_of_file(target, file);
}

void offer_numbered(const Site& site, const TypedInstruction& typed, const WrittenOperand& wrapping,
                    std::string_view prefix, int count) {
  const RegisterFile file = file_with_prefix(prefix);
  const Rank rank = file == RegisterFile::Ttmp ? Rank::Rare : Rank::Usual;
  for (int first = 0; first < size_of_file(site.target, file); ++first) {
    const std::string number = std::to_string(first);
    const std::string single = std::string(prefix) + number;
    const std::string name = count == 1 ? single : formatted("{}[{}]", prefix, index_range(number, count));
    for (const std::string_view ending : endings_of(numbered(wrapping, file, first, count), typed, site)) {
      site.offers.add({.label = name + std::string(ending),
                       .kind = Kind::Register,
                       .rank = rank,
                       .filter = count == 1 ? "" : single});
    }
  }
}

void offer_aliases(const Site& site, const TypedInstruction& typed, const WrittenOperand& wrapping,
                   std::string_view prefix, int count) {
  const RegisterFile file = file_with_prefix(prefix);
  for (const typing::UserSymbol& symbol : site.scope.names->symbols) {
    if (symbol.file != file || !may_number_registers(symbol, file, site.target)) continue;
    if (!site.offers.wants(symbol.name, Rank::Likely)) continue;
    for (const std::string_view ending : endings_of(numbered(wrapping, file, symbol.value, count), typed, site)) {
      site.offers.add({.label = formatted("{}[{}]{}", prefix, index_range(symbol.name, count), ending),
                       .kind = Kind::Register,
                       .rank = Rank::Likely,
                       .detail = formatted("{}[{}]", prefix, index_range(std::to_string(*symbol.value), count)),
                       .filter = std::string(symbol.name)});
    }
  }
}

void offer_named(const Site& site, const TypedInstruction& typed, WrittenOperand candidate) {
  for (const typing::Reading& reading : typed.readings) {
    const std::string token(reading.operands[*typed.cursor_operand]->token);
    if (token == "off") site.offers.add({.label = token, .rank = Rank::Likely});
    if (!token.empty())
      site.offers.add({.label = token, .kind = Kind::Register, .rank = Rank::Likely, .subject = {token}});
  }
  if (register_counts(typed).empty()) return;
  candidate.shape = OperandShape::Special;
  // Where a cache policy may follow, LLVM takes `scc` for one.
  const isa::Form& form = *typed.readings[0].form;
  const bool hides_scc =
      form.kind == isa::FormKind::Plain && (!form.modifiers.empty() || form.find_operand("sbase") != nullptr);
  for (const isa::SpecialRegister& special : isa::special_registers(site.target)) {
    candidate.text = special.name;
    if (!can_stand(candidate, typed, site.target) || (hides_scc && special.name == "scc")) continue;
    const std::string name(special.name);
    const bool is_usual = name.starts_with("vcc") || name.starts_with("exec") || name == "m0" || name == "null";
    site.offers.add({.label = name,
                     .kind = Kind::Register,
                     .rank = is_usual && special.is_writable ? Rank::Usual : Rank::Rare,
                     .subject = {name}});
  }
}

/// The first index in `v[`, with the last one and the bracket unless those are there already.
class FirstIndexOffers {
 public:
  FirstIndexOffers(const Site& site, const TypedInstruction& typed)
      : site_(site),
        typed_(typed),
        file_(file_with_prefix(site.context.register_range->name)),
        is_judged_(typed.cursor_operand && !site.context.list),
        counts_(is_judged_ ? register_counts(typed) : std::set<int>{1}),
        is_alone_(site.context.register_range->items.size() == 1) {}

  void offer_symbols() const {
    for (const typing::UserSymbol& symbol : site_.scope.names->symbols) {
      if (!may_number_registers(symbol, file_, site_.target)) continue;
      if (symbol.file != file_ && symbol.file != RegisterFile::None) continue;
      offer({.label = std::string(symbol.name),
             .kind = Kind::Symbol,
             .rank = symbol.file == file_ ? Rank::Likely : Rank::Usual,
             .detail = formatted("= {}", *symbol.value)},
            *symbol.value);
    }
  }

  void offer_numbers() const {
    for (int first = 0; is_judged_ && first < size_of_file(site_.target, file_); ++first)
      offer({.label = std::to_string(first), .kind = Kind::Register, .rank = Rank::Rare}, first);
  }

 private:
  void offer(const Item& first, std::int64_t value) const {
    if (!site_.offers.wants(first.label, first.rank)) return;
    for (const int count : counts_) {
      if (is_judged_ && endings_of(numbered({}, file_, value, count), typed_, site_).empty()) continue;
      Item item = first;
      if (is_alone_) {
        item.filter = first.label;
        item.label = index_range(first.label, count);
        if (!site_.line.after_word().starts_with(']') && is_judged_) item.text = item.label + "]";
      }
      site_.offers.add(std::move(item));
    }
  }

  const Site& site_;
  const TypedInstruction& typed_;
  RegisterFile file_;
  /// The operand is known, so that widths and alignment are too.
  bool is_judged_;
  std::set<int> counts_;
  bool is_alone_;
};

void offer_last_index(const Site& site, const TypedInstruction& typed) {
  const syntax::LineGroup& group = *site.context.register_range;
  const std::string& first = group.items[0].text;
  const std::optional<std::int64_t> value = typing::value_of_sum(first, *site.scope.names);
  const RegisterFile file = file_with_prefix(group.name);
  if (first.empty() || (value && (*value < 0 || *value >= size_of_file(site.target, file)))) return;
  for (const int count : register_counts(typed)) {
    if (count == 1 || !can_stand(numbered({}, file, value, count), typed, site.target)) continue;
    const std::string last = index_range(first, count).substr(first.size() + 1);
    site.offers.add({.label = last,
                     .kind = Kind::Register,
                     .rank = Rank::Needed,
                     .detail = counted(count, "register"),
                     .text = site.line.after_word().starts_with(']') ? "" : last + "]"});
  }
}

}  // namespace

void offer_registers(const Site& site, const TypedInstruction& typed, const WrittenOperand& wrapping) {
  offer_named(site, typed, wrapping);
  for (const int count : register_counts(typed)) {
    for (const std::string_view prefix : prefixes) {
      offer_aliases(site, typed, wrapping, prefix, count);
      offer_numbered(site, typed, wrapping, prefix, count);
    }
  }
}

void offer_register_indexes(const Site& site, const TypedInstruction& typed) {
  const syntax::LineGroup& group = *site.context.register_range;
  if (!site.fills_item(group)) return offer_constants(site);
  if (group.index == 0) {
    const FirstIndexOffers first(site, typed);
    first.offer_symbols();
    return first.offer_numbers();
  }
  if (typed.cursor_operand && !site.context.list) offer_last_index(site, typed);
  // A name here is mostly the start of a sum, whose value cannot be judged yet.
  if (!site.context.typed.empty() || !typed.cursor_operand) return offer_constants(site);
  site.offers.mark_incomplete();
}

}  // namespace gfxasm::completion
