// What the files of isa-db/data/layouts/ and the modifiers' descriptions have in common.
#pragma once

#include <string_view>
#include <vector>

#include "isa/target.h"

namespace gfxasm::isa {

/// The lines of the data file `name`, without blank lines and those that start with `#`.
std::vector<std::string_view> data_lines(std::string_view name);

/// True if `selector` names `chip`. It is a list with commas of "all", a generation ("9", "12.5"), a range of them
/// ("6-9", "10+"), a chip ("gfx950") or an architecture ("CDNA3"); an entry that starts with `!` takes chips away.
bool selects(std::string_view selector, const Chip& chip);

}  // namespace gfxasm::isa
