// Turns exceptions into codes, and checks the pointers that a caller passes.
#pragma once

#include <span>
#include <stdexcept>
#include <string>

#include "carom/carom.h"

namespace carom::c {

/// A fault in a call, as opposed to one in a value, which is an `Error`.
class Misuse : public std::runtime_error {
 public:
  explicit Misuse(const std::string& message, carom_result code = CAROM_BAD_ARGUMENT)
      : std::runtime_error(message), code_(code) {}
  [[nodiscard]] carom_result code() const noexcept { return code_; }

 private:
  carom_result code_;
};

/// Notes the exception that is being handled as this thread's last error.
carom_result note_failure() noexcept;

template <class Body>
carom_result guarded(const Body& body) noexcept {
  try {
    body();
    return CAROM_OK;
  } catch (...) {
    return note_failure();
  }
}

[[noreturn]] inline void refuse_null(const char* name) {
  throw Misuse(std::string(name) + " must not be null");
}

template <class Value>
Value* not_null(Value* pointer, const char* name) {
  if (pointer == nullptr) refuse_null(name);
  return pointer;
}

template <class Item>
std::span<const Item> array_of(const Item* items, std::size_t count, const char* name) {
  return {count == 0 ? items : not_null(items, name), count};
}

}  // namespace carom::c
