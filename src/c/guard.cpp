#include "c/guard.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <string_view>

#include "carom/error.hpp"

namespace carom::c {
namespace {

// Of fixed size, so that they can also say that memory ran out.
using ErrorText = std::array<char, 2048>;
thread_local ErrorText last_message{};
thread_local ErrorText last_key{};

void store(std::string_view text, ErrorText& target) {
  std::size_t size = std::min(text.size(), target.size() - 1);
  const auto continues_character = [&] { return (text[size] & 0xC0) == 0x80; };
  while (size > 0 && size < text.size() && continues_character()) --size;
  *std::copy_n(text.begin(), size, target.begin()) = '\0';
}

carom_result note(carom_result code, std::string_view message, std::string_view key = {}) {
  store(message, last_message);
  store(key, last_key);
  return code;
}

}  // namespace

carom_result note_failure() noexcept {
  try {
    throw;
  } catch (const Misuse& misuse) {
    return note(misuse.code(), misuse.what());
  } catch (const Error& error) {
    return note(CAROM_BAD_VALUE, error.what(), error.key());
  } catch (const std::bad_alloc&) {
    return note(CAROM_NO_MEMORY, "memory ran out");
  } catch (const std::length_error&) {
    return note(CAROM_NO_MEMORY, "an array is too long for memory");
  } catch (const std::exception& fault) {
    return note(CAROM_INTERNAL, fault.what());
  } catch (...) {
    return note(CAROM_INTERNAL, "an unknown fault");
  }
}

}  // namespace carom::c

const char* carom_version() { return CAROM_VERSION; }
const char* carom_last_error() { return carom::c::last_message.data(); }
const char* carom_last_error_key() { return carom::c::last_key.data(); }
