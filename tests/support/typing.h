// Asks for completions as an editor does while a line is being typed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ide/completion/completion.h"
#include "support/check.h"

namespace gfxasm::test {

/// The last check of a file, for each of `targets`, which spaces separate. Without any, the file has no target.
std::vector<std::shared_ptr<Snapshot>> snapshots_of(std::string_view targets, std::string_view source,
                                                    const Setup& setup = {});

/// A newer version of the checked file: `marked` without its `<|>`, and the place of that mark.
Cursor cursor_in(typing::Snapshots snapshots, std::string marked);

/// The text of `file` after `item` is accepted, with each placeholder left as it is.
std::string accepted(std::string file, const completion::List& list, const completion::Item& item);

}  // namespace gfxasm::test
