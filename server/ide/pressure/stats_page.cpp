#include "ide/pressure/stats_page.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "base/strings.h"
#include "ide/navigation/readings.h"

namespace gfxasm {
namespace {

constexpr size_t plot_columns = 64;
constexpr int plot_rows = 4;
constexpr size_t most_mnemonics_shown = 6;

bool shows_agprs(const KernelStats& stats) {
  const bool pays_for_them =
      isa::has_unified_vgprs(*stats.target.chip) && stats.allocated && stats.allocated->agprs > 0;
  return stats.used.agprs > 0 || pays_for_them;
}

std::string register_counts_text(const KernelStats& stats, RegisterCounts counts) {
  return formatted("{}, {}{}", counted(counts.vgprs, "VGPR"),
                   shows_agprs(stats) ? counted(counts.agprs, "AGPR") + ", " : "", counted(counts.sgprs, "SGPR"));
}

std::string occupancy_text(const KernelStats& stats) {
  std::vector<std::string> limits;
  for (const std::string_view limit : occupancy_limits(stats.occupancy)) {
    limits.emplace_back(limit == "vgprs"   ? (shows_agprs(stats) ? "VGPRs with AGPRs" : "VGPRs")
                        : limit == "sgprs" ? "SGPRs"
                        : limit == "lds"   ? "LDS"
                                           : "workgroup size");
  }
  return formatted("{}{} per SIMD, {}", stats.allocated ? "" : "at most ", counted(stats.occupancy.waves, "wave"),
                   limits.empty() ? "the chip's limit" : "limited by " + listed(limits, "and"));
}

/// Empty if nothing would gain a wave.
std::string savings_text(const KernelStats& stats) {
  if (!stats.savings) return {};
  const auto [vgprs, sgprs, lds_bytes] = *stats.savings;
  std::vector<std::string> parts;
  if (vgprs > 0) parts.push_back(counted(vgprs, shows_agprs(stats) ? "vector register" : "VGPR") + " fewer");
  if (sgprs > 0) parts.push_back(counted(sgprs, "SGPR") + " fewer");
  if (lds_bytes > 0) parts.push_back(counted(lds_bytes, "byte") + " less LDS");
  return listed(parts, "and") + " would gain a wave";
}

Table register_table(const KernelStats& stats) {
  Table table{.headings = {"registers", "allocated", "used", "peak live"}};
  const auto add_file = [&](std::string_view name, int RegisterCounts::* file) {
    table.rows.push_back({name, stats.allocated ? std::to_string((*stats.allocated).*file) : "-",
                          std::to_string(stats.used.*file), std::to_string(stats.peak.*file)});
  };
  add_file("VGPRs", &RegisterCounts::vgprs);
  if (shows_agprs(stats)) add_file("AGPRs", &RegisterCounts::agprs);
  add_file("SGPRs", &RegisterCounts::sgprs);
  return table;
}

BulletList resource_facts(const KernelStats& stats) {
  BulletList facts;
  facts.items.emplace_back(
      formatted("Peak pressure: {}", navigation::line_and_file(stats.peak_place, stats.place.file)));
  if (stats.lds_bytes) {
    facts.items.emplace_back(
        formatted("LDS: {}, for workgroups of {}{}", counted(*stats.lds_bytes, "byte"),
                  stats.resources.least_group_size == stats.resources.most_group_size ? "" : "up to ",
                  stats.resources.most_group_size));
  }
  if (stats.scratch_bytes > 0) facts.items.emplace_back("Scratch: " + counted(stats.scratch_bytes.value_or(0), "byte"));
  facts.items.emplace_back(
      formatted("Code: {} in {}", counted(stats.code_bytes, "byte"), counted(stats.pressure.size(), "instruction")));
  const std::string savings = savings_text(stats);
  facts.items.emplace_back(formatted("Occupancy: {}{}{}", occupancy_text(stats), savings.empty() ? "" : "; ", savings));
  if (!stats.is_complete) facts.items.emplace_back("Some code or registers could not be followed, and are not counted");
  return facts;
}

void add_mix_to_page(const InstructionMix& mix, size_t total, Page& page) {
  Table table{.headings = {"instructions", "count", "share"}};
  for (const auto& [name, count] : mix.classes) {
    if (count > 0) table.rows.push_back({name, std::to_string(count), formatted("{:.1f}%", 100.0 * count / total)});
  }
  page.add(std::move(table));
  Text frequent("Most frequent: ");
  for (size_t index = 0; index < std::min(mix.mnemonics.size(), most_mnemonics_shown); ++index) {
    frequent.plain(index > 0 ? ", " : "").code(mix.mnemonics[index].name);
    frequent.plain(formatted(" ({})", mix.mnemonics[index].count));
  }
  page.add(std::move(frequent));
}

void add_plot(std::string_view title, const std::vector<int>& values, int rows, CodeBlock& plot) {
  static constexpr auto eighths = std::to_array<std::string_view>({" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"});
  const int top = std::ranges::max(values);
  if (top == 0) return;
  plot.lines.emplace_back(title);
  for (int row = rows - 1; row >= 0; --row) {
    std::string line = formatted("{:>5} │", row == rows - 1 ? std::to_string(top) : row == 0 ? "0" : "");
    for (const int value : values) line += eighths[std::clamp(((value * rows * 8 + top - 1) / top) - (row * 8), 0, 8)];
    plot.lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

CodeBlock pressure_plot(const KernelStats& stats) {
  const std::vector<RegisterCounts> profile = pressure_profile(stats, plot_columns);
  CodeBlock plot{.language = "text"};
  const auto add_file = [&](std::string_view name, int RegisterCounts::* file, int rows) {
    std::vector<int> values(profile.size());
    std::ranges::transform(profile, values.begin(), file);
    add_plot(formatted("Live {}, from the first instruction to the last", name), values, rows, plot);
  };
  add_file("VGPRs", &RegisterCounts::vgprs, plot_rows);
  add_file("AGPRs", &RegisterCounts::agprs, plot_rows / 2);
  add_file("SGPRs", &RegisterCounts::sgprs, plot_rows / 2);
  return plot;
}

}  // namespace

std::string stats_summary(const KernelStats& stats) {
  std::vector<std::string> parts{
      register_counts_text(stats, stats.allocated.value_or(stats.used)) + (stats.allocated ? " allocated" : " used"),
      formatted("peak {} live ({})", register_counts_text(stats, stats.peak),
                navigation::line_and_file(stats.peak_place, stats.place.file))};
  if (stats.lds_bytes) parts.push_back("LDS " + counted(*stats.lds_bytes, "byte"));
  parts.push_back("code " + counted(stats.code_bytes, "byte"));
  parts.push_back(occupancy_text(stats));
  if (stats.savings) parts.push_back(savings_text(stats));
  if (!stats.is_complete) parts.emplace_back("not all code could be followed");
  return joined(parts, " · ");
}

Page stats_page(Snapshot& snapshot, std::span<const KernelStats> kernels) {
  Page page;
  for (const KernelStats& stats : kernels) {
    page.add(Text()
                 .strong(stats.name)
                 .plain(formatted(": {} for {} wave{}, on {}", name_of(stats.kind), stats.target.id(),
                                  stats.target.wave_size, navigation::line_and_file(stats.place))));
    page.add(register_table(stats));
    page.add(resource_facts(stats));
    add_mix_to_page(instruction_mix(snapshot, stats), stats.pressure.size(), page);
    if (CodeBlock plot = pressure_plot(stats); !plot.lines.empty()) page.add(std::move(plot));
  }
  if (kernels.empty()) page.add(Text("There is no code to measure."));
  return page;
}

}  // namespace gfxasm
