// Runs as bytes, on their way from a worker to the process that sums them up.
#pragma once

#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "carom/ensemble.hpp"

namespace carom::python {

/// One list of fields serves both directions.
template <class Packer, class RunOrHit>
void each_field(Packer& packer, RunOrHit& it) {
  const auto all = [&](auto&... fields) { (packer(fields), ...); };
  if constexpr (std::is_same_v<std::remove_const_t<RunOrHit>, Run>) {
    all(it.index, it.values, it.time, it.impacts, it.ended, it.message, it.position, it.velocity,
        it.vectorised, it.hits, it.free_paths, it.stretch, it.cause, it.energy, it.displacement);
  } else {
    all(it.number, it.time, it.ball, it.other, it.position, it.velocity, it.spin, it.normal,
        it.phase);
  }
}

struct RunPacker {
  std::string bytes{};

  template <class Value>
  void operator()(const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof(Value));
    } else if constexpr (requires { value.size(); }) {
      (*this)(std::uint64_t{value.size()});
      for (const auto& item : value) (*this)(item);
    } else {
      each_field(*this, value);
    }
  }
};

struct RunUnpacker {
  std::string_view bytes;

  template <class Value>
  void operator()(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      need(sizeof(Value));
      std::memcpy(static_cast<void*>(&value), bytes.data(), sizeof(Value));
      bytes.remove_prefix(sizeof(Value));
    } else if constexpr (requires { value.size(); }) {
      std::uint64_t size = 0;
      (*this)(size);
      need(size);
      value.resize(size);
      for (auto& item : value) (*this)(item);
    } else {
      each_field(*this, value);
    }
  }

  void need(std::uint64_t size) const {
    if (size > bytes.size()) throw Error("a worker's runs arrived cut off");
  }
};

}  // namespace carom::python
