#include "isa/metadata_keys.h"

#include "base/strings.h"
#include "isa/data_files.h"
#include "isa/memo.h"
#include "isa/records.h"

namespace gfxasm::isa {
namespace {

constexpr auto level_names = std::to_array<std::string_view>({"root", "kernel", "argument"});
constexpr auto type_names =
    std::to_array<std::string_view>({"integer", "boolean", "string", "integers", "strings", "maps"});

}  // namespace

const std::vector<MetadataKey>& metadata_keys(MetadataLevel level) {
  static Memo<MetadataLevel, std::vector<MetadataKey>> memo;
  return memo.get(level, [&] {
    const std::string_view name = level_names.at(static_cast<size_t>(level));
    std::vector<MetadataKey> keys;
    for (const Row& row : find_record(data_file("data/metadata-keys.txt"), name).value().rows()) {
      keys.push_back({row.word(0), enumerator_named<MetadataType>(type_names, row.word(1)), row.has("required"),
                      !row.has("unchecked"), static_cast<int>(row.number("length").value_or(0)),
                      split(row.text(), ",")});
    }
    return keys;
  });
}

const MetadataKey* find_metadata_key(MetadataLevel level, std::string_view name) {
  return find_named(metadata_keys(level), name);
}

}  // namespace gfxasm::isa
