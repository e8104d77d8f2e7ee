// The messages between gfxasm and its worker. Both ends are the same binary, so records go as the bytes that they are.
//
// worker/ knows processes and the `Engine` contract. It must not know LLVM.
#pragma once

#include <map>
#include <string>
#include <type_traits>
#include <vector>

#include "program/engine.h"

namespace gfxasm::worker {

enum class MessageKind : std::uint32_t { Assemble, Disassemble, IncludeQuery, IncludeAnswer, Result };

/// Calls `visit` with each member that travels. Sending and receiving share it, so they cannot disagree.
template <typename Visitor, typename Record>
void visit_members(Visitor& visit, Record& record) {
  using Type = std::remove_const_t<Record>;
  if constexpr (std::is_same_v<Type, AssemblyOptions>) {
    visit(record.target, record.triple, record.defines, record.define_order, record.wants_canonical_text,
          record.wants_object, record.keeps_bare_words, record.reuses_statements, record.has_cu_mode,
          record.code_object_version);
  } else if constexpr (std::is_same_v<Type, Casualty>) {
    visit(record.statement, record.kind, record.message, record.is_final);
  } else if constexpr (std::is_same_v<Type, AssemblyJob>) {
    visit(record.path, record.text, record.options, record.casualties);
  } else if constexpr (std::is_same_v<Type, DisassemblyJob>) {
    visit(record.target, record.bytes, record.casualties);
  } else if constexpr (std::is_same_v<Type, DecodedInstruction>) {
    visit(record.offset_bytes, record.size_bytes, record.text);
  } else if constexpr (std::is_same_v<Type, IncludeQuery>) {
    visit(record.name, record.including_file, record.is_binary);
  } else if constexpr (std::is_same_v<Type, IncludeAnswer>) {
    visit(record.file, record.text);
  } else {
    static_assert(std::is_same_v<Type, AssemblerRecords>);
    visit(record.extent, record.strings, record.expansions, record.buffers, record.macros, record.macro_parameters,
          record.sections, record.instructions, record.forms, record.operands, record.accesses, record.code_data,
          record.data_bytes, record.symbols, record.definitions, record.uses, record.inactive, record.metadata,
          record.faults, record.allowances, record.object, record.values, record.decoded, record.descriptors,
          record.descriptor_lines);
  }
}

template <typename T>
concept Sequence = requires(T sequence) { sequence.resize(0); };

/// Writes records to a `Sink`, which has `void put(const void*, size_t)`.
template <typename Sink>
class Encoder {
 public:
  explicit Encoder(Sink& sink) : sink_(sink) {}

  template <typename... Values>
  void operator()(const Values&... values) {
    (write(values), ...);
  }

 private:
  void write(const isa::Target& target) {
    (*this)(std::string(target.chip->name), target.wave_size, target.xnack, target.sramecc);
  }

  void write(const std::map<std::string, std::int64_t>& map) {
    write(std::uint64_t{map.size()});
    for (const auto& [key, value] : map) (*this)(key, value);
  }

  template <typename T>
  void write(const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      sink_.put(&value, sizeof value);
    } else if constexpr (!Sequence<T>) {
      visit_members(*this, value);
    } else {
      write(std::uint64_t{value.size()});
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        sink_.put(value.data(), value.size() * sizeof value[0]);
      } else {
        for (const auto& element : value) write(element);
      }
    }
  }

  Sink& sink_;
};

/// Asks the kernel for huge pages behind memory that is about to be filled, if it is large enough to hold any.
void prefer_huge_pages(void* data, size_t size_bytes);

/// Reads records from a `Source`, which has `bool take(void*, size_t)`. After one failure it reads nothing more.
template <typename Source>
class Decoder {
 public:
  /// No message may claim more than `limit_bytes`, so that a garbled one cannot exhaust memory.
  Decoder(Source& source, std::uint64_t limit_bytes) : source_(source), bytes_left_(limit_bytes) {}

  template <typename... Values>
  bool operator()(Values&... values) {
    (read(values), ...);
    return is_sound_;
  }

 private:
  size_t read_count(size_t element_size) {
    std::uint64_t count = 0;
    read(count);
    is_sound_ = is_sound_ && count <= bytes_left_ / element_size;
    if (!is_sound_) return 0;
    bytes_left_ -= count * element_size;
    return count;
  }

  void read(isa::Target& target) {
    std::string name;
    (*this)(name, target.wave_size, target.xnack, target.sramecc);
    target.chip = isa::find_chip(name);
    is_sound_ = is_sound_ && target.chip != nullptr;
  }

  void read(std::map<std::string, std::int64_t>& map) {
    for (size_t count = read_count(sizeof(std::string)); count > 0 && is_sound_; --count) {
      std::string key;
      read(key);
      read(map[key]);
    }
  }

  template <typename T>
  void read(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      is_sound_ = is_sound_ && source_.take(&value, sizeof value);
    } else if constexpr (!Sequence<T>) {
      visit_members(*this, value);
    } else {
      const size_t count = read_count(sizeof(typename T::value_type));
      value.reserve(count);
      prefer_huge_pages(value.data(), count * sizeof(typename T::value_type));
      value.resize(count);
      if constexpr (std::is_trivially_copyable_v<typename T::value_type>) {
        is_sound_ = is_sound_ && source_.take(value.data(), value.size() * sizeof value[0]);
      } else {
        for (auto& element : value) read(element);
      }
    }
  }

  Source& source_;
  std::uint64_t bytes_left_;
  bool is_sound_ = true;
};

}  // namespace gfxasm::worker
