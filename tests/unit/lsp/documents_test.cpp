#include <doctest/doctest.h>
#include <unistd.h>

#include <nlohmann/json.hpp>
#include <random>

#include "base/strings.h"
#include "support/lsp_client.h"
#include "support/scratch.h"

namespace gfxasm::test::lsp_documents {
namespace {

/// A document as a list of characters, which works out positions without the server's code.
class Characters {
 public:
  explicit Characters(bool is_utf8) : is_utf8_(is_utf8) {}

  Json edit_at_random(std::mt19937& random) {
    static const std::vector<std::vector<std::string>> pieces{
        {"\n"}, {"\r", "\n"}, {"\r"}, {"é"}, {"😀"}, {"/", "*", "€", "😀", "*", "/"}, {"\n", "v", "_"}, {" "}, {}};
    const size_t begin = boundary(random() % (list_.size() + 1));
    const size_t end = boundary(std::min<size_t>(begin + random() % 3, list_.size()));
    const std::vector<std::string>& piece = pieces[random() % pieces.size()];
    const Json change{{"range", {{"start", position(begin)}, {"end", position(end)}}}, {"text", joined(piece, "")}};
    list_.insert(list_.erase(list_.begin() + begin, list_.begin() + end), piece.begin(), piece.end());
    return change;
  }

  std::string text() const { return joined(list_, ""); }

 private:
  bool splits_line_end(size_t at) const {
    return at > 0 && at < list_.size() && list_[at - 1] == "\r" && list_[at] == "\n";
  }
  size_t boundary(size_t at) const { return splits_line_end(at) ? at - 1 : at; }

  Json position(size_t end) const {
    size_t line = 0;
    size_t column = 0;
    for (size_t at = 0; at < end; ++at) {
      column += is_utf8_ ? list_[at].size() : 1 + list_[at].size() / 4;
      if ((list_[at] == "\n" || list_[at] == "\r") && !splits_line_end(at + 1))
        std::tie(line, column) = std::pair(line + 1, 0);
    }
    return {{"line", line}, {"character", column}};
  }

  bool is_utf8_;
  std::vector<std::string> list_;
};

/// Waits for the push that carries `version`.
Json diagnostics_of_version(LspClient& client, const std::string& uri, int version) {
  while (true) {
    const Json push = client.next("textDocument/publishDiagnostics").at("params");
    if (push.at("uri") == uri && push.value("version", 0) == version) return push.at("diagnostics");
  }
}

TEST_CASE("random incremental edits give what opening the whole text gives") {
  for (const std::string encoding : {"utf-16", "utf-8"}) {
    LspClient client;
    const Json capabilities{{"general", {{"positionEncodings", Json::array({encoding})}}}};
    REQUIRE(client.initialize(capabilities, {{"target", "gfx942"}}).at("positionEncoding") == encoding);
    std::mt19937 random(encoding.size());
    Characters model(encoding == "utf-8");
    client.open("untitled:edited", "");
    size_t compared = 0;
    for (int version = 2; version < 30; ++version) {
      Json changes = Json::array();
      for (size_t count = 1 + random() % 6; count > 0; --count) changes.push_back(model.edit_at_random(random));
      client.notify("textDocument/didChange", {{"textDocument", {{"uri", "untitled:edited"}, {"version", version}}},
                                               {"contentChanges", changes}});
      const Json found = diagnostics_of_version(client, "untitled:edited", version);
      client.open("untitled:whole", model.text());
      CAPTURE(model.text());
      REQUIRE(found == client.diagnostics("untitled:whole"));
      client.close("untitled:whole");
      compared += found.size();
    }
    CHECK(compared > 100);
  }
}

TEST_CASE("columns are counted in the encoding that was agreed") {
  for (const auto& [offered, column] : std::vector<std::pair<std::string, int>>{
           {"[]", 10}, {R"(["utf-8", "utf-16"])", 13}, {R"(["utf-32", "utf-16", "utf-8"])", 10}}) {
    LspClient client;
    client.initialize({{"general", {{"positionEncodings", Json::parse(offered)}}}}, {{"target", "gfx942"}});
    client.open("untitled:k", "\uFEFFs_nop 0\r\n/* é😀 */ s_nonsense");
    const Json found = client.diagnostics("untitled:k");
    REQUIRE(found.size() == 2);
    CHECK(found[1].at("range").at("start") == Json{{"line", 1}, {"character", column}});
  }
}

struct Project : Scratch, LspClient {
  Project() { initialize({}, {{"target", "gfx942"}}, folder()); }

  const std::string kernel = file_uri(path("k.s"));
  const std::string header = file_uri(path("h.inc"));
  const std::string includer = ".set base, 4\n.include \"h.inc\"\ns_endpgm\n";
};

TEST_CASE_FIXTURE(Project, "an error in an include is shown there until its includer closes") {
  write("h.inc", "\ns_nonsense\n");
  open(kernel, includer);
  CHECK(diagnostics(header).at(0).at("range").at("start").at("line") == 1);
  close(kernel);
  CHECK(diagnostics(header).empty());
}

TEST_CASE_FIXTURE(Project, "an open include is checked through its includer and with its unsaved text") {
  write("h.inc", "s_nonsense\n");
  open(kernel, includer);
  CHECK(diagnostics(header).size() == 1);
  open(header, "v_mov_b32 v[base], 0\n");
  CHECK(diagnostics(header).empty());
  CHECK(contains(request("textDocument/hover", at(header, "v_mov")).dump(), "80 02 08 7e"));
  replace(kernel, "base, 4", "base, 5");
  CHECK(diagnostics(header).empty());
  CHECK(contains(request("textDocument/hover", at(header, "v_mov")).dump(), "80 02 0a 7e"));
  take_unclaimed();
  close(header);
  CHECK(diagnostics(header).empty());
  CHECK(diagnostics(header).size() == 1);
}

TEST_CASE_FIXTURE(Project, "a missing include is found once it is on disk") {
  open(kernel, includer);
  CHECK(!diagnostics(kernel).empty());
  write("h.inc", "s_nop 0\n");
  SUBCASE("on save") {
    save(kernel);
  }
  SUBCASE("with no word from the editor") {}
  CHECK(diagnostics(kernel).empty());
}

TEST_CASE_FIXTURE(Project, "URIs come back as the client spelt them") {
  write("a b/é+/h.inc", "s_nop 0\n");
  for (const std::string name : {"/a%20b/%C3%A9%2B/1.s", "/a%20b/%c3%a9+/2.s", "/a b/é+/3.s"}) {
    const std::string uri = file_uri(folder()) + name;
    open(uri, includer + "s_nonsense\n");
    CHECK(diagnostics(uri).at(0).at("range") == range_of(uri, "s_nonsense"));
    close(uri);
    CHECK(diagnostics(uri).empty());
  }
}

TEST_CASE_FIXTURE(Project, "closing an include does not wipe what its includer finds in it") {
  const std::string as_neovim_spells_it = file_uri(folder()) + "/a+b.inc";
  write("a+b.inc", "s_nonsense\n");
  open(kernel, ".include \"a+b.inc\"\n");
  diagnostics(kernel);
  open(as_neovim_spells_it, "s_nonsense\n");
  CHECK(diagnostics(as_neovim_spells_it).size() == 1);
  take_unclaimed();
  close(as_neovim_spells_it);
  // To the editor both spellings are one file, so the order matters.
  const Json first = next("textDocument/publishDiagnostics").at("params");
  CHECK(first == Json{{"uri", as_neovim_spells_it}, {"diagnostics", Json::array()}});
  CHECK(diagnostics(file_uri(path("a+b.inc"))).size() == 1);
}

TEST_CASE_FIXTURE(Project, "a file and a link to it are two documents") {
  REQUIRE(symlink(write("k.s", "").c_str(), path("link.s").c_str()) == 0);
  const std::string link = file_uri(path("link.s"));
  open(kernel, "s_nop 1\ns_endpgm\n");
  open(link, "s_nonsense\n");
  CHECK(diagnostics(link).size() == 1);
  close(link);
  replace(kernel, "1", "2");
  CHECK(contains(request("textDocument/hover", at(kernel, "s_nop")).dump(), "02 00 80 bf"));
}

/// gfx11 has this instruction, and gfx942 lacks it.
const std::string for_gfx11 = "s_delay_alu 0\ns_endpgm\n";

TEST_CASE_FIXTURE(Project, "changed settings lie over the initialization options") {
  const auto configure = [&](const Json& settings) {
    notify("workspace/didChangeConfiguration", {{"settings", settings}});
    return diagnostics(kernel);
  };
  open(kernel, for_gfx11);
  const Json on_gfx942 = diagnostics(kernel);
  CHECK(on_gfx942.size() == 1);
  CHECK(configure({{"gfxasm", {{"target", "gfx1100"}}}}).empty());
  CHECK(configure({{"another", {{"tool", 1}}}}) == on_gfx942);
  CHECK(configure({{"target", "auto"}}).at(0).at("code") == "guessed-target");
  configure({{"gfxasm", {{"target", "gfx1104"}}}});
  CHECK(contains(next("window/showMessage").dump(), "gfx1104"));
}

TEST_CASE("settings are pulled from a client that offers them") {
  LspClient client;
  client.initialize({{"workspace", {{"configuration", true}}}}, {});
  const auto answer = [&](const Json& section) {
    client.send({{"id", client.next("workspace/configuration").at("id")}, {"result", Json::array({section})}});
  };
  answer({{"target", "gfx1100"}, {"define", {{"N", 1}}}});
  client.open("untitled:k", ".if N\n" + for_gfx11 + ".endif\n");
  CHECK(client.diagnostics("untitled:k").empty());
  client.notify("workspace/didChangeConfiguration", {{"settings", nullptr}});
  answer(Json::object());
  CHECK(!client.diagnostics("untitled:k").empty());
}

TEST_CASE("the server follows gfxasm.toml on disk and in a buffer") {
  const Scratch scratch;
  const std::string settings = file_uri(scratch.write("gfxasm.toml", "target = \"gfx1100\"\n"));
  LspClient client;
  client.initialize({}, {}, scratch.folder());
  client.open("untitled:k", for_gfx11);
  CHECK(client.diagnostics("untitled:k").empty());
  scratch.write("gfxasm.toml", "\ntargte = \"gfx1100\"\n");
  client.notify("workspace/didChangeWatchedFiles", {{"changes", Json::array()}});
  CHECK(client.diagnostics(settings).at(0).at("range").at("start").at("line") == 1);
  client.take_unclaimed();
  client.open(settings, "target = \"gfx942\"\n");
  CHECK(client.diagnostics(settings).empty());
  client.change("untitled:k", for_gfx11);
  CHECK(client.diagnostics("untitled:k").size() == 1);
}

}  // namespace
}  // namespace gfxasm::test::lsp_documents
