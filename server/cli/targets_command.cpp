#include <nlohmann/json.hpp>

#include "base/format.h"
#include "base/strings.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "ide/page.h"

namespace gfxasm::cli {

ExitStatus run_targets(const Invocation& invocation) {
  Json list = Json::array();
  Table table{.headings = {"target", "architecture", "wave sizes", "features", "also called"}};
  for (const isa::Chip& chip : isa::chips()) {
    std::vector<std::string_view> features;
    if (chip.has_sramecc) features.emplace_back("sramecc");
    if (chip.has_xnack) features.emplace_back("xnack");
    const std::vector<int> waves = chip.wave_sizes();
    const std::vector<std::string_view> aliases = split(chip.aliases, " ");
    list.push_back({{"name", chip.name},
                    {"generation", isa::name_of(chip.generation)},
                    {"architecture", chip.architecture},
                    {"waves", waves},
                    {"features", features},
                    {"aliases", aliases}});
    table.rows.push_back({chip.name, chip.architecture,
                          waves.size() == 1 ? std::to_string(waves[0]) : formatted("{}, {}", waves[0], waves[1]),
                          joined(features, ", "), joined(aliases, ", ")});
  }
  if (invocation.format == Format::Json) {
    print_json({{"targets", std::move(list)}});
  } else {
    print(to_plain_text({{std::move(table)}}) + "\n");
  }
  return ExitStatus::Clean;
}

}  // namespace gfxasm::cli
