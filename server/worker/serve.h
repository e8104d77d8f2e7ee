#pragma once

#include <functional>
#include <memory>

#include "program/engine.h"

namespace gfxasm::worker {

/// The hidden command that makes the binary a worker.
constexpr std::string_view command_name = "worker";

/// The worker's main function: answers jobs until its parent closes the socket. Returns the exit status.
int serve(const std::function<std::unique_ptr<Engine>(Progress&)>& make_engine);

}  // namespace gfxasm::worker
