#include "isa/directives.h"

#include "isa/data_files.h"
#include "isa/memo.h"
#include "isa/records.h"

namespace gfxasm::isa {
namespace {

std::vector<Row> field_rows() {
  return find_record(data_file("generated/descriptor.txt"), "fields").value().rows();
}

}  // namespace

const std::vector<DescriptorField>& descriptor_fields(const Target& target) {
  static Memo<std::pair<const Chip*, int>, std::vector<DescriptorField>> memo;
  return memo.get({target.chip, target.wave_size}, [&] {
    std::vector<DescriptorField> fields;
    for (const Row& row : field_rows()) {
      if (!row.targets(1).contains(target)) continue;
      fields.push_back({row.word(0), row.has("required"), row.range().value(),
                        static_cast<int>(row.number("step").value_or(1)), row.number("default")});
    }
    return fields;
  });
}

const DescriptorField* find_descriptor_field(const Target& target, std::string_view name) {
  return find_named(descriptor_fields(target), name);
}

std::vector<const Chip*> chips_with_descriptor_field(std::string_view name) {
  return targets_of_rows(field_rows(), name).chips();
}

const std::vector<Directive>& directives() {
  static const auto all = [] {
    std::vector<Directive> result;
    for (const Record& record : all_records(data_file("data/directives.txt"))) {
      result.push_back({record.key(), record.head.text(), record.head.field("closer"), record.head.field("inside")});
    }
    return result;
  }();
  return all;
}

const Directive* find_directive(std::string_view name) {
  return find_named(directives(), name);
}

}  // namespace gfxasm::isa
