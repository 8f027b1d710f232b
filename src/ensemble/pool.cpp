#include "ensemble/pool.hpp"

#include <chrono>
#include <utility>

namespace carom::ensemble {
namespace {

// Room for the others to go on while one is slow with the oldest chunk.
constexpr std::size_t slots_per_thread = 4;
// A signal handler cannot notify, so the reader looks at the caller's flag this often.
constexpr std::chrono::milliseconds cancel_delay{20};

}  // namespace

Pool::Pool(const Scene& scene, const EnsembleOptions& options, std::uint64_t end, unsigned threads)
    : options_(options),
      end_(end),
      thread_count_(threads),
      window_(slots_per_thread * threads),
      next_run_(options.first) {
  try {
    while (threads_.size() < threads) threads_.emplace_back([this, &scene] { work(scene); });
  } catch (...) {
    stop_and_join();
    throw;
  }
}

Pool::~Pool() { stop_and_join(); }

void Pool::stop_and_join() {
  {
    const std::lock_guard lock(mutex_);
    stop_ = true;
  }
  has_room_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

const Chunk* Pool::next() {
  std::unique_lock lock(mutex_);
  if (std::exchange(lent_, false)) {
    window_[released_++ % window_.size()].ready = false;
    has_room_.notify_one();
  }
  const Slot& slot = window_[released_ % window_.size()];
  for (;;) {
    if (failure_) std::rethrow_exception(failure_);
    if (options_.cancel != nullptr && options_.cancel->load()) stop_ = true;
    if (slot.ready) break;
    if (claimed_ == released_ && (stop_ || next_run_ == end_)) return nullptr;
    has_chunk_.wait_for(lock, cancel_delay);
  }
  lent_ = true;
  return &slot.chunk;
}

Pool::Slot* Pool::claim(const Worker& worker) {
  std::unique_lock lock(mutex_);
  const auto over = [&] { return stop_ || next_run_ == end_; };
  has_room_.wait(lock, [&] { return over() || claimed_ - released_ < window_.size(); });
  if (over()) return nullptr;
  Slot& slot = window_[claimed_++ % window_.size()];
  slot.chunk.first = next_run_;
  slot.chunk.size = worker.appetite(end_ - next_run_, thread_count_);
  next_run_ += slot.chunk.size;
  return &slot;
}

void Pool::work(const Scene& scene) {
  try {
    Worker worker(scene, options_);
    while (Slot* slot = claim(worker)) {
      worker.fill(slot->chunk, &stop_);
      const std::lock_guard lock(mutex_);
      slot->ready = true;
      if (slot == &window_[released_ % window_.size()]) has_chunk_.notify_one();
    }
  } catch (...) {
    const std::lock_guard lock(mutex_);
    failure_ = std::current_exception();
    stop_ = true;
    has_chunk_.notify_one();
  }
}

}  // namespace carom::ensemble
