#pragma once

#include <string>

namespace gfxasm::test {

/// What schema/gfxasm.schema.json should hold, from the parser's keys, the chips and the rules. Throws, saying what to
/// do, if a key has no description.
std::string settings_schema();

}  // namespace gfxasm::test
