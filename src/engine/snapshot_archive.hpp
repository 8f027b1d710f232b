// The bytes of a snapshot: a frame with a version and a checksum, around little-endian values.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "carom/vec2.hpp"

namespace carom::engine {

constexpr std::uint64_t snapshot_version = 1;

/// Of all bytes before the last eight, which hold it.
std::uint64_t snapshot_checksum(std::string_view bytes);

/// Writes or reads, so that one list of fields serves both. When it writes it changes nothing.
/// A type takes part through a `transfer(Archive&, Type&)` in this namespace.
class Archive {
 public:
  Archive();
  /// Throws `Error` unless the frame is whole and of a known version.
  explicit Archive(std::string_view snapshot);

  [[nodiscard]] bool reads() const { return reads_; }
  /// Gives the snapshot, or checks that all of it was read.
  std::string finish();

  /// When reading, refuses what no world could have saved.
  void require(bool condition, const char* what) const {
    if (reads_ && !condition) refuse(what);
  }

  template <class... Values>
  void operator()(Values&... values) {
    (one(values), ...);
  }

  /// For a value that cannot be referred to, such as a bit field. Gives what was written or read.
  template <class T>
  T value(T given) {
    one(given);
    return given;
  }

  /// A number of things that each take at least `least_bytes`.
  std::size_t count(std::size_t given, std::size_t least_bytes = 1) {
    const auto number = value<std::uint64_t>(given);
    require(number <= (input_.size() - place_) / least_bytes, "a count");
    return static_cast<std::size_t>(number);
  }

 private:
  static_assert(std::endian::native == std::endian::little);
  [[noreturn]] static void refuse(const char* what);

  void bytes(void* data, std::size_t size) {
    if (reads_) {
      require(size <= input_.size() - place_, "its length");
      std::memcpy(data, input_.data() + place_, size);
    } else {
      if (output_.size() < place_ + size) output_.resize(2 * (place_ + size));
      std::memcpy(output_.data() + place_, data, size);
    }
    place_ += size;
  }

  template <class T>
  void one(T& field) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
      bytes(&field, sizeof field);
      if constexpr (std::is_floating_point_v<T>)
        require(field == field, "a number");  // NOLINT(misc-redundant-expression)
    } else {
      transfer(*this, field);
    }
  }

  void one(bool& field) {
    const auto byte = value<std::uint8_t>(field ? 1 : 0);
    if (reads_) field = byte != 0;
  }

  void one(Vec2& field) { (*this)(field.x, field.y); }
  void one(std::monostate& /*field*/) {}

  void one(std::string& text) {
    const std::size_t size = count(text.size());
    if (reads_) text.resize(size);
    bytes(text.data(), size);
  }

  template <class T, std::size_t size>
  void one(std::array<T, size>& all) {
    for (T& item : all) one(item);
  }

  // It grows as items are read, so a false count cannot claim much memory.
  template <class T>
  void one(std::vector<T>& all) {
    const std::size_t size = count(all.size());
    for (std::size_t k = 0; k < size; ++k) one(reads_ ? all.emplace_back() : all[k]);
  }

  template <class T>
  void one(std::optional<T>& field) {
    if (value(field.has_value())) one(reads_ ? field.emplace(T{}) : *field);
  }

  template <class... Kinds>
  void one(std::variant<Kinds...>& field) {
    const auto index = value(static_cast<std::uint8_t>(field.index()));
    require(index < sizeof...(Kinds), "a kind");
    std::size_t place = 0;
    if (reads_) ((place++ == index ? static_cast<void>(field = Kinds{}) : void()), ...);
    std::visit([this](auto& held) { this->one(held); }, field);
  }

  bool reads_ = false;
  std::string_view input_;
  std::string output_;
  std::size_t place_ = 0;
};

}  // namespace carom::engine
