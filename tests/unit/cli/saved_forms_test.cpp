#include <doctest/doctest.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "base/strings.h"
#include "base/utf8.h"
#include "support/lsp_client.h"
#include "support/paths.h"
#include "support/process.h"
#include "support/scratch.h"

namespace gfxasm::test::cli_saved_forms {
namespace {

using Change = std::function<std::string(std::string)>;

/// Findings of many kinds, with one on the last line and others in an include.
const std::string kernel = R"(.amdgcn_target "amdgcn-amd-amdhsa--gfx90a" // note
.include "m.inc"
/* a note of
   two lines */
k:
 load 3 ; note
 s_mov_b32 s0, v1
 v_mov_b32 v1, strdie
 s_nop 65536 // gfxasm: ignore[truncated-value]
 buffer_load_dword v0, off, s[0:3], 0 offset:4100
# note
 v_add_f33 v0, v1, v2
.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels: 7
...
.end_amdgpu_metadata
 s_branch .Lnowhere
)";
const std::string macros = ".macro load first\n global_load_dword v0, v[\\first:\\first+1], off\n.endm\n s_nop v0\n";

Change replacing(const std::string& from, const std::string& to) {
  return [=](std::string text) {
    for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
      text.replace(at, from.size(), to);
    return text;
  };
}

/// Each finding's file name, place, severity and rule.
std::vector<std::string> findings_after(const Change& change, const std::string& folder = "plain") {
  const Scratch scratch;
  scratch.write(folder + "/m.inc", change(macros));
  const std::string path = scratch.write(folder + "/k.s", change(kernel));
  const Json report = Json::parse(run({built_program("gfxasm"), "lint", "--format", "json", path}).output);
  std::vector<std::string> findings;
  for (const Json& each : report["files"][0]["diagnostics"]) {
    const std::string file = each["path"];
    findings.push_back(Json::array({file.substr(file.rfind('/')), each["line"], each["column"], each["endLine"],
                                    each["endColumn"], each["severity"], each["rule"]})
                           .dump());
  }
  return findings;
}

TEST_CASE("however a file is saved it has the same findings in the same places") {
  const Change same = [](std::string text) { return text; };
  const std::vector<std::string> expected = findings_after(same);
  REQUIRE(expected.size() >= 8);
  CHECK(findings_after(same, "mes noyaux é") == expected);
  CHECK(findings_after(replacing("\n", "\r\n")) == expected);
  CHECK(findings_after(replacing("\n", "\r")) == expected);
  CHECK(findings_after(replacing("\n ", "\n\t")) == expected);
  CHECK(findings_after(replacing(", ", ",\t")) == expected);
  CHECK(findings_after(replacing("note", "n\xF4t\xE9")) == expected);
  CHECK(findings_after([](const std::string& text) { return text.substr(0, text.size() - 1); }) == expected);
  CHECK(findings_after([](std::string text) {
          for (const std::string word : {"s_mov_b32", "v_mov_b32", "s_nop", "_load_dword", "v_add_f33", "s_branch"}) {
            std::string upper = word;
            std::ranges::transform(word, upper.begin(),
                                   [](char letter) { return static_cast<char>(std::toupper(letter)); });
            text = replacing(word, upper)(text);
          }
          return text;
        }) == expected);

  std::vector<std::string> marked =
      findings_after([](const std::string& text) { return std::string(utf8_byte_order_mark) + text; });
  CHECK(std::erase_if(marked, [](const std::string& each) { return contains(each, R"("info","byte-order-mark")"); }) ==
        2);
  CHECK(marked == expected);
}

TEST_CASE("an editor hears of a byte order mark whether it sends it or hides it") {
  const Scratch scratch;
  const std::string mark(utf8_byte_order_mark);
  const std::string text = ".amdgcn_target \"amdgcn-amd-amdhsa--gfx900\"\ns_endpgm\n";
  LspClient client;
  client.initialize(Json::object(), {{"target", "gfx900"}});
  for (const auto& [uri, sent] : {std::pair(file_uri(scratch.write("hidden.s", mark + text)), text),
                                  std::pair(file_uri(scratch.path("sent.s")), mark + text)}) {
    client.open(uri, sent);
    const Json found = client.diagnostics(uri);
    REQUIRE(found.size() == 1);
    CHECK(found[0]["code"] == "byte-order-mark");
  }
}

TEST_CASE("UTF-16 gets one error in either byte order and with or without a mark") {
  for (const std::string mark : {"", "\xFF\xFE"}) {
    for (const bool is_big_endian : {false, true}) {
      const std::vector<std::string> findings = findings_after([&](const std::string& text) {
        std::string wide = mark;
        for (const char character : text) wide += {character, '\0'};
        for (size_t at = 0; is_big_endian && at < wide.size(); at += 2) std::swap(wide[at], wide[at + 1]);
        return wide;
      });
      CHECK(findings == std::vector<std::string>{R"(["/k.s",1,1,1,1,"error","unreadable-file"])"});
    }
  }
}

}  // namespace
}  // namespace gfxasm::test::cli_saved_forms
