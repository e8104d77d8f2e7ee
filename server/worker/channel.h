#pragma once

#include <functional>
#include <string>

#include "base/descriptor.h"
#include "program/limits.h"
#include "worker/wire.h"

namespace gfxasm::worker {

/// Where the worker finds its socket and its `Progress`.
constexpr int socket_descriptor = 3;
constexpr int progress_descriptor = 4;

/// One end of the socket between gfxasm and its worker.
class Channel {
 public:
  /// Asked every few milliseconds while the other end keeps this one waiting; false gives up.
  using Patience = std::function<bool()>;

  explicit Channel(Descriptor socket) : socket_(std::move(socket)) {}

  /// Without one, the channel waits for ever.
  void set_patience(Patience patience) { patience_ = std::move(patience); }

  /// False if the other end is gone, or patience ran out.
  template <typename Record>
  bool send(MessageKind kind, const Record& record) {
    Encoder<Channel>{*this}(kind, record);
    return flush();
  }

  template <typename Record>
  bool receive(Record& record) {
    return Decoder<Channel>(*this, limits::worker_memory_bytes)(record);
  }

  void put(const void* data, size_t size);
  bool take(void* data, size_t size);

 private:
  bool flush();
  void write_now(const char* data, size_t size);
  size_t read_some(char* data, size_t capacity);
  bool wait_until_ready(short events);

  Descriptor socket_;
  Patience patience_;
  /// Small pieces gather here, and large ones go straight between the socket and their arrays.
  std::string outgoing_;
  std::string incoming_;
  size_t incoming_offset_ = 0;
  bool is_broken_ = false;
};

}  // namespace gfxasm::worker
