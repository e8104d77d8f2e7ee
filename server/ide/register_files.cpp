#include "ide/register_files.h"

#include "isa/register_names.h"

namespace gfxasm {

RegisterFile file_with_prefix(std::string_view prefix) {
  if (prefix == "v") return RegisterFile::Vgpr;
  if (prefix == "s") return RegisterFile::Sgpr;
  if (prefix == "a" || prefix == "acc") return RegisterFile::Agpr;
  return prefix == "ttmp" ? RegisterFile::Ttmp : RegisterFile::None;
}

int size_of_file(const isa::Target& target, RegisterFile file) {
  const isa::RegisterCounts counts = isa::register_counts(target);
  switch (file) {
    case RegisterFile::Vgpr: return counts.vgprs;
    case RegisterFile::Agpr: return counts.agprs;
    case RegisterFile::Sgpr: return counts.sgprs;
    case RegisterFile::Ttmp: return counts.ttmps;
    default: return 0;
  }
}

}  // namespace gfxasm
