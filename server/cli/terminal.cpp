#include "cli/terminal.h"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "base/utf8.h"

namespace gfxasm::cli {
namespace {

std::string_view environment_value(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

void print(std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stdout);
}

void print_error(std::string_view text) {
  std::fflush(stdout);
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void print_json(const Json& value) {
  print(value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

ExitStatus fail(std::string_view message, ExitStatus status) {
  print_error("gfxasm: error: " + printable(message) + "\n");
  return status;
}

ExitStatus finish_output(ExitStatus status) {
  return std::fflush(stdout) == 0 && std::ferror(stdout) == 0 ? status : fail("cannot write to standard output");
}

bool is_capable_terminal(int descriptor) {
  return isatty(descriptor) != 0 && environment_value("TERM") != "dumb";
}

bool wants_colour(Colour choice, int descriptor) {
  if (choice != Colour::Auto) return choice == Colour::Always;
  return is_capable_terminal(descriptor) && environment_value("NO_COLOR").empty();
}

}  // namespace gfxasm::cli
