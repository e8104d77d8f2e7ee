#include "bench/editor.h"

#include <algorithm>
#include <chrono>
#include <nlohmann/json.hpp>
#include <random>

#include "base/files.h"
#include "base/strings.h"
#include "support/lsp_client.h"
#include "support/process_tree.h"
#include "support/scratch.h"

namespace gfxasm::bench {
namespace {

using test::Json;

double ninetieth_percentile(std::vector<double> times) {
  std::ranges::sort(times);
  return times.at(times.size() * 9 / 10);
}

/// The lines that start with a vector instruction outside macros, repetitions and conditionals, with its column.
std::vector<Position> plain_instructions(const SourceFile& file) {
  std::vector<Position> places;
  int depth = 0;
  for (std::uint32_t number = 0; number < file.line_count(); ++number) {
    const std::string_view line = file.line_range(number).in(file.text());
    const std::string_view code = trimmed(line);
    for (const std::string_view opening : {".macro", ".rept", ".irp", ".if"})
      depth += code.starts_with(opening) ? 1 : 0;
    for (const std::string_view closing : {".endm", ".endr", ".endif"}) depth -= code.starts_with(closing) ? 1 : 0;
    if (depth == 0 && code.starts_with("v_"))
      places.push_back({number, static_cast<std::uint32_t>(code.data() - line.data())});
  }
  if (places.empty()) throw std::runtime_error("the file has no vector instruction to edit");
  return places;
}

class Typist {
 public:
  Typist(const std::string& path, const Settings& settings) : uri_(test::file_uri(identity_of(path))) {
    const isa::Target& target = settings.targets->value[0];
    Json folders = Json::array();
    for (const std::string& folder : settings.include_folders) folders.push_back(identity_of(folder));
    client_.initialize(
        Json::object(),
        {{"target", target.id()}, {"wave", target.wave_size}, {"include", folders}, {"define", settings.defines}});
    const SourceFile file(path, test::read_file(path));
    places_ = plain_instructions(file);
    client_.open(uri_, file.text());
    finish();
  }

  /// Turns `v_` into `v_q`, somewhere new, or back.
  void edit() {
    is_broken_ = !is_broken_;
    if (is_broken_) place_ = places_[random_() % places_.size()];
    const Json change{{"range", {{"start", position(2)}, {"end", position(is_broken_ ? 2 : 3)}}},
                      {"text", is_broken_ ? "q" : ""}};
    edited_at_ = std::chrono::steady_clock::now();
    client_.notify("textDocument/didChange",
                   {{"textDocument", {{"uri", uri_}, {"version", ++version_}}}, {"contentChanges", {change}}});
  }

  double await_diagnostics() {
    while (client_.next("textDocument/publishDiagnostics")["params"].value("version", 0) != version_) {
    }
    return since_edit_ms();
  }

  double ask(const std::string& method) {
    client_.request(method, {{"textDocument", {{"uri", uri_}}}, {"position", position(4)}});
    return since_edit_ms();
  }

  /// The server answers this only once the whole document is checked.
  double finish() {
    client_.request("workspace/executeCommand",
                    {{"command", "gfxasm.status"}, {"arguments", {{{"textDocument", {{"uri", uri_}}}}}}});
    client_.take_unclaimed();
    return since_edit_ms();
  }

  double memory_mib() const {
    std::uint64_t bytes = test::peak_memory_bytes(client_.process());
    for (const int child : test::children_of(client_.process())) bytes += test::peak_memory_bytes(child);
    return static_cast<double>(bytes) / (1 << 20);
  }

 private:
  Json position(std::uint32_t offset) const { return {{"line", place_.line}, {"character", place_.column + offset}}; }
  double since_edit_ms() const {
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - edited_at_).count();
  }

  test::LspClient client_;
  std::string uri_;
  std::vector<Position> places_;
  std::mt19937 random_{1};
  Position place_;
  int version_ = 1;
  bool is_broken_ = false;
  std::chrono::steady_clock::time_point edited_at_;
};

}  // namespace

EditorCost measure_editing(const std::string& path, const Settings& settings, int edits) {
  constexpr int edits_in_round = 4;
  Typist typist(path, settings);
  EditorCost cost;
  std::vector<double> diagnostics, hovers, completions, findings;
  const int rounds = std::max(edits / edits_in_round, 1);
  for (int round = 0; round < rounds; ++round) {
    for (int step = 0; step < edits_in_round; ++step) {
      typist.edit();
      if (step == 0) diagnostics.push_back(typist.await_diagnostics());
      if (step == 1) hovers.push_back(typist.ask("textDocument/hover"));
      if (step == 2) completions.push_back(typist.ask("textDocument/completion"));
      findings.push_back(typist.finish());
    }
    if (round == rounds / 10) cost.early_memory_mib = typist.memory_mib();
  }
  return {ninetieth_percentile(diagnostics), ninetieth_percentile(hovers), ninetieth_percentile(completions),
          ninetieth_percentile(findings),    cost.early_memory_mib,        typist.memory_mib()};
}

}  // namespace gfxasm::bench
