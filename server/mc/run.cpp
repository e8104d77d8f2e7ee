#include "mc/run.h"

#include <cstdlib>

namespace gfxasm::mc {

void end_process(Progress& progress, std::string_view reason) {
  progress.last_words[reason.copy(progress.last_words.data(), progress.last_words.size() - 1)] = '\0';
  std::_Exit(1);
}

}  // namespace gfxasm::mc
