#include <sys/socket.h>

#include <cstring>

#include "fuzz/properties.h"
#include "fuzz/targets.h"
#include "worker/channel.h"

namespace gfxasm::fuzz {
namespace {

/// A whole message then fits in a socket's buffer, so one thread can play both ends.
constexpr size_t message_limit_bytes = 48 << 10;

struct ByteSink {
  std::string bytes;

  void put(const void* data, size_t size) { bytes += std::string_view(static_cast<const char*>(data), size); }
};

struct ByteSource {
  std::string_view rest;

  bool take(void* data, size_t size) {
    if (size > rest.size()) return false;
    rest.remove_prefix(rest.copy(static_cast<char*>(data), size));
    return true;
  }
};

/// Makes a record of almost any bytes: one byte stands for a count, 255 for a large one, and zeros follow the end.
struct LenientSource {
  std::string_view rest;

  bool take(void* data, size_t size) {
    if (size == 0) return true;
    std::memset(data, 0, size);
    std::uint64_t count = 0;
    rest.remove_prefix(rest.copy(static_cast<char*>(data), size == sizeof count ? 1 : size));
    if (size != sizeof count) return true;
    count = *static_cast<unsigned char*>(data);
    if (count == 255) count = 20'000;
    std::memcpy(data, &count, size);
    return true;
  }
};

template <typename Record>
std::string encoded(const Record& record) {
  ByteSink sink;
  worker::Encoder<ByteSink>{sink}(record);
  return std::move(sink.bytes);
}

template <typename Record>
bool decode_all(std::string_view bytes, Record& record) {
  ByteSource source{bytes};
  return worker::Decoder(source, message_limit_bytes)(record) && source.rest.empty();
}

std::pair<Descriptor, Descriptor> socket_pair(int type) {
  std::array<int, 2> ends{};
  require(socketpair(AF_UNIX, type, 0, ends.data()) == 0, "there are sockets to be had");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

/// The other end sends `bytes` and dies. It sends packets, so that each read gets one chunk.
template <typename Record>
bool receive_in_chunks(std::string_view bytes, Record& record) {
  auto [near, far] = socket_pair(SOCK_SEQPACKET);
  for (const std::string_view chunk : chunks_of(bytes)) require(write_all(far.get(), chunk), "a chunk is sent");
  far = Descriptor();
  return worker::Channel(std::move(near)).receive(record);
}

template <typename Record>
Record through_channels(const Record& record) {
  auto [near, far] = socket_pair(SOCK_STREAM);
  require(worker::Channel(std::move(far)).send(worker::MessageKind::Result, record), "a message is sent");
  worker::Channel channel(std::move(near));
  worker::MessageKind kind{};
  Record received;
  require(channel.receive(kind) && kind == worker::MessageKind::Result && channel.receive(received),
          "a message arrives");
  require(!channel.receive(kind), "nothing follows the last message");
  return received;
}

template <typename Record>
void check_journeys(const Record& record, size_t cut) {
  const std::string bytes = encoded(record);
  Record decoded;
  require(decode_all(bytes, decoded) && encoded(decoded) == bytes, "a record comes back from its bytes");
  require(encoded(through_channels(record)) == bytes, "a channel changes no record");
  Record chunked;
  require(receive_in_chunks(bytes, chunked) && encoded(chunked) == bytes,
          "a record does not depend on how the bytes arrive");
  Record partial;
  require(!receive_in_chunks(bytes.substr(0, cut % bytes.size()), partial), "a message that is cut short is refused");
}

template <typename Record>
void check_record(std::string_view input) {
  if (Record garbled; decode_all(input, garbled)) check_journeys(garbled, input.size() / 2);
  LenientSource source{input};
  if (Record made; worker::Decoder(source, message_limit_bytes)(made)) check_journeys(made, input.size() * 7);
}

}  // namespace

void fuzz_wire(std::string_view input) {
  constexpr std::array checks{check_record<AssemblyJob>,      check_record<DisassemblyJob>,
                              check_record<IncludeQuery>,     check_record<IncludeAnswer>,
                              check_record<AssemblerRecords>, check_record<std::vector<DecodedInstruction>>};
  if (input.empty()) return;
  checks[static_cast<unsigned char>(input[0]) % checks.size()](input.substr(1, message_limit_bytes));
}

}  // namespace gfxasm::fuzz
