// Threads that work ahead on an ensemble's chunks, which one reader takes in order.
#pragma once

#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

#include "ensemble/worker.hpp"

namespace carom::ensemble {

class Pool {
 public:
  /// Starts on the runs from `options.first` to `end`. Scene and options must outlive this.
  Pool(const Scene& scene, const EnsembleOptions& options, std::uint64_t end, unsigned threads);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  /// Waits for the next chunk, which lasts until the next call. Null if no more will come.
  /// Throws what a worker threw.
  const Chunk* next();

 private:
  struct Slot {
    Chunk chunk;
    bool ready = false;
  };

  void work(const Scene& scene);
  Slot* claim(const Worker& worker);
  void stop_and_join();

  const EnsembleOptions& options_;
  std::uint64_t end_;
  unsigned thread_count_;
  std::atomic<bool> stop_ = false;  // the caller's cancel, or a failure on either side

  std::mutex mutex_;
  std::condition_variable has_room_;
  std::condition_variable has_chunk_;
  std::vector<Slot> window_;
  std::uint64_t next_run_;
  std::uint64_t claimed_ = 0;   // chunks
  std::uint64_t released_ = 0;  // likewise
  bool lent_ = false;           // the reader holds a chunk
  std::exception_ptr failure_;
  std::vector<std::thread> threads_;
};

}  // namespace carom::ensemble
