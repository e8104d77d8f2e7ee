#include "isa/register_names.h"

#include "isa/data_files.h"
#include "isa/memo.h"
#include "isa/records.h"

namespace gfxasm::isa {
namespace {

std::vector<Row> register_rows(std::string_view key) {
  return find_record(data_file("generated/registers.txt"), key).value().rows();
}

}  // namespace

const std::vector<SpecialRegister>& special_registers(const Target& target) {
  static Memo<std::pair<const Chip*, int>, std::vector<SpecialRegister>> memo;
  return memo.get({target.chip, target.wave_size}, [&] {
    std::vector<SpecialRegister> registers;
    for (const Row& row : register_rows("special")) {
      if (!row.targets(1).contains(target)) continue;
      registers.push_back({row.word(0), row.numbers("widths"), row.has("writable"), row.field("printed")});
    }
    return registers;
  });
}

const SpecialRegister* find_special_register(const Target& target, std::string_view name) {
  return find_named(special_registers(target), name);
}

std::vector<const Chip*> chips_with_special_register(std::string_view name) {
  return targets_of_rows(register_rows("special"), name).chips();
}

RegisterCounts register_counts(const Target& target) {
  static Memo<std::pair<const Chip*, int>, RegisterCounts> memo;
  return memo.get({target.chip, target.wave_size}, [&] {
    const auto count = [&](std::string_view file) {
      for (const Row& row : register_rows("files")) {
        if (row.word(0) == file && row.targets(1).contains(target))
          return static_cast<int>(row.number("count").value());
      }
      return 0;
    };
    return RegisterCounts{count("v"), count("a"), count("s"), count("ttmp")};
  });
}

}  // namespace gfxasm::isa
