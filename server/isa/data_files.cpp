#include "isa/data_files.h"

#include <array>
#include <stdexcept>
#include <string>

namespace gfxasm::isa {

struct EmbeddedFile {
  std::string_view name;
  const char* begin;
  const char* end;
};

#include <isa_files.inc>

std::string_view data_file(std::string_view name) {
  for (const EmbeddedFile& file : embedded_files) {
    if (file.name == name) return {file.begin, file.end};
  }
  throw std::out_of_range("isa-db has no file " + std::string(name));
}

std::vector<DataFile> data_files(std::string_view prefix) {
  std::vector<DataFile> files;
  for (const EmbeddedFile& file : embedded_files) {
    if (file.name.starts_with(prefix)) files.push_back({file.name, {file.begin, file.end}});
  }
  return files;
}

}  // namespace gfxasm::isa
