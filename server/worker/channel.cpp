#include "worker/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <cerrno>

namespace gfxasm::worker {
namespace {

constexpr size_t small_piece_bytes = 16 << 10;
constexpr int patience_interval_ms = 10;

}  // namespace

void Channel::put(const void* data, size_t size) {
  if (size == 0) return;
  if (size < small_piece_bytes) {
    outgoing_.append(static_cast<const char*>(data), size);
    return;
  }
  flush();
  write_now(static_cast<const char*>(data), size);
}

bool Channel::flush() {
  write_now(outgoing_.data(), outgoing_.size());
  outgoing_.clear();
  return !is_broken_;
}

void Channel::write_now(const char* data, size_t size) {
  while (size > 0 && !is_broken_) {
    const ssize_t count = ::send(socket_.get(), data, size, MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count < 0) {
      is_broken_ = !wait_until_ready(POLLOUT);
      continue;
    }
    data += count;
    size -= count;
  }
}

bool Channel::take(void* data, size_t size) {
  auto* next = static_cast<char*>(data);
  while (size > 0 && !is_broken_) {
    size_t count = 0;
    if (incoming_offset_ < incoming_.size()) {
      count = incoming_.copy(next, size, incoming_offset_);
      incoming_offset_ += count;
    } else if (size >= small_piece_bytes) {
      count = read_some(next, size);
    } else {
      incoming_.resize(small_piece_bytes);
      incoming_.resize(read_some(incoming_.data(), incoming_.size()));
      incoming_offset_ = 0;
    }
    next += count;
    size -= count;
  }
  return !is_broken_;
}

size_t Channel::read_some(char* data, size_t capacity) {
  const ssize_t count = recv(socket_.get(), data, capacity, MSG_DONTWAIT);
  if (count > 0) return count;
  is_broken_ = count == 0 || !wait_until_ready(POLLIN);
  return 0;
}

bool Channel::wait_until_ready(short events) {
  if (errno != EAGAIN && errno != EINTR) return false;
  pollfd socket{.fd = socket_.get(), .events = events};
  while (poll(&socket, 1, patience_ ? patience_interval_ms : -1) <= 0) {
    if (patience_ && !patience_()) return false;
  }
  return true;
}

}  // namespace gfxasm::worker
