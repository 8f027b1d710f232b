// Small containers that keep the simulator a plain copyable value.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#if defined(_M_X64)
#include <xmmintrin.h>
#endif

#include "geometry/measure.hpp"

namespace carom::engine {

using geometry::never;
using geometry::none;
using geometry::norm1;

/// Asks for a cache line. The empty statement keeps a caller that does nothing else from being
/// dropped as having no effect.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
  asm volatile("");
#elif defined(_M_X64)
  _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

inline void sort_unique(std::vector<std::uint32_t>& indices) {
  if (!std::is_sorted(indices.begin(), indices.end())) std::sort(indices.begin(), indices.end());
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
}

/// Working memory: it means nothing between uses, so a copy starts with its own, empty.
template <class T>
struct Scratch : T {
  Scratch() = default;
  Scratch(const Scratch& /*other*/) : T() {}
  Scratch& operator=(const Scratch& /*other*/) { return *this; }
  ~Scratch() = default;
};

/// A value that takes up one pointer until it is needed.
template <class T>
class Lazy {
 public:
  Lazy() = default;
  Lazy(const Lazy& other) : value_(other.value_ ? std::make_unique<T>(*other.value_) : nullptr) {}
  Lazy(Lazy&&) noexcept = default;
  Lazy& operator=(const Lazy& other) { return *this = Lazy(other); }
  Lazy& operator=(Lazy&&) noexcept = default;
  ~Lazy() = default;

  [[nodiscard]] const T* get() const { return value_.get(); }
  [[nodiscard]] T* get() { return value_.get(); }
  T& need() {
    if (!value_) value_ = std::make_unique<T>();
    return *value_;
  }

 private:
  std::unique_ptr<T> value_;
};

/// A value that copies share until one of them edits it.
template <class T>
class Shared {
 public:
  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }
  T& edit() {
    if (value_.use_count() > 1) value_ = std::make_shared<T>(*value_);
    // Another thread may have read it just before it let go.
    std::atomic_thread_fence(std::memory_order_acquire);
    return *value_;
  }

 private:
  std::shared_ptr<T> value_ = std::make_shared<T>();
};

/// A list that copies share page by page, so that an edit after a copy costs little.
template <class T>
class Paged {
 public:
  [[nodiscard]] std::size_t size() const { return size_; }
  const T& operator[](std::size_t k) const { return (*pages_[k / page])[k % page]; }
  T& edit(std::size_t k) { return pages_[k / page].edit()[k % page]; }
  /// It never shrinks.
  void fit(std::size_t size) {
    size_ = std::max(size_, size);
    pages_.resize((size_ + page - 1) / page);
  }

 private:
  static constexpr std::size_t page = 16;

  std::vector<Shared<std::array<T, page>>> pages_;
  std::size_t size_ = 0;
};

/// Each ball's place in some list that is being built, or `none`. Its user sets the places back to
/// `none` when done, so that a short list costs nothing for the other balls.
class Numbering {
 public:
  void fit(std::size_t balls) {
    if (places_.size() < balls) places_.resize(balls, none);
  }
  std::uint32_t& operator[](std::uint32_t ball) { return places_[ball]; }

 private:
  std::vector<std::uint32_t> places_;
};

}  // namespace carom::engine
