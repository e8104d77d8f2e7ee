// The one JSON form of a kernel's figures, for the terminal and the server. Each brings its own JSON type.
#pragma once

#include "ide/pressure/kernel_stats.h"

namespace gfxasm {

template <typename Json>
Json json_of_counts(RegisterCounts counts) {
  return {{"vgprs", counts.vgprs}, {"agprs", counts.agprs}, {"sgprs", counts.sgprs}};
}

template <typename Json>
Json json_of_occupancy(const KernelStats& stats) {
  Json occupancy{{"waves", stats.occupancy.waves},
                 {"mostWaves", stats.occupancy.most_waves},
                 {"limitedBy", occupancy_limits(stats.occupancy)},
                 {"workgroupSize", stats.resources.most_group_size},
                 {"toGainWave", nullptr}};
  if (const auto& savings = stats.savings)
    occupancy["toGainWave"] = {{"vgprs", savings->vgprs}, {"sgprs", savings->sgprs}, {"ldsBytes", savings->lds_bytes}};
  return occupancy;
}

template <typename Json>
Json json_of_stats(Snapshot& snapshot, const KernelStats& stats) {
  constexpr size_t profile_length = 64;
  const auto place = [](const FileRange& at) {
    return Json{{"path", at.file->path()}, {"line", at.file->line_of(at.range.begin) + 1}};
  };
  const auto by_name = [](const std::vector<NamedCount>& counts) {
    Json object = Json::object();
    for (const auto& [name, count] : counts) object[std::string(name)] = count;
    return object;
  };
  const InstructionMix mix = instruction_mix(snapshot, stats);
  Json entry{{"name", stats.name}, {"kind", name_of(stats.kind)}};
  entry.update(place(stats.place));
  entry["wave"] = stats.target.wave_size;
  entry["isComplete"] = stats.is_complete;
  entry["allocated"] = stats.allocated ? json_of_counts<Json>(*stats.allocated) : Json();
  entry["used"] = json_of_counts<Json>(stats.used);
  entry["peak"] = json_of_counts<Json>(stats.peak);
  entry["peak"].update(place(stats.peak_place));
  entry["ldsBytes"] = stats.lds_bytes ? Json(*stats.lds_bytes) : Json();
  entry["scratchBytes"] = stats.scratch_bytes ? Json(*stats.scratch_bytes) : Json();
  entry["codeBytes"] = stats.code_bytes;
  entry["occupancy"] = json_of_occupancy<Json>(stats);
  entry["instructions"] = stats.pressure.size();
  entry["mix"] = by_name(mix.classes);
  entry["mnemonics"] = by_name(mix.mnemonics);
  for (const RegisterCounts live : pressure_profile(stats, profile_length)) {
    entry["pressure"]["vgprs"].push_back(live.vgprs);
    entry["pressure"]["agprs"].push_back(live.agprs);
    entry["pressure"]["sgprs"].push_back(live.sgprs);
  }
  return entry;
}

}  // namespace gfxasm
