#include "engine/snapshot_archive.hpp"

#include "carom/error.hpp"

namespace carom::engine {
namespace {

// The frame is these eight bytes, the version, the whole length, the content and the checksum.
// A copy in text mode changes the line end.
constexpr std::string_view signature = "Carom\r\n\x1a";
constexpr std::size_t word = 8;
constexpr std::size_t head = 3 * word;

std::uint64_t word_at(std::string_view bytes, std::size_t place) {
  std::uint64_t value = 0;
  std::memcpy(&value, bytes.data() + place, std::min(word, bytes.size() - place));
  return value;
}

}  // namespace

// Each round can be undone, so a change within any one word always shows.
std::uint64_t snapshot_checksum(std::string_view bytes) {
  std::uint64_t sum = bytes.size();
  for (std::size_t place = 0; place < bytes.size(); place += word) {
    sum = (sum ^ word_at(bytes, place)) * 0x9e3779b97f4a7c15;
    sum ^= sum >> 29U;
  }
  return sum;
}

Archive::Archive() : output_(signature), place_(word) {
  value(snapshot_version);
  value<std::uint64_t>(0);
}

Archive::Archive(std::string_view snapshot) : reads_(true), place_(head) {
  if (snapshot.substr(0, word) != signature.substr(0, snapshot.size()))
    throw Error("this is not a snapshot of a Carom world");
  if (snapshot.size() < head + word || word_at(snapshot, 2 * word) > snapshot.size()) {
    throw Error("the snapshot is cut off: it has only " + std::to_string(snapshot.size()) +
                " bytes");
  }
  input_ = snapshot.substr(0, snapshot.size() - word);
  if (snapshot_checksum(input_) != word_at(snapshot, input_.size())) {
    throw Error("the snapshot is damaged: its checksum does not match");
  }
  if (const std::uint64_t version = word_at(snapshot, word); version != snapshot_version) {
    throw Error("the snapshot has format " + std::to_string(version) +
                ", and this Carom reads format " + std::to_string(snapshot_version) +
                "; use a newer Carom");
  }
}

std::string Archive::finish() {
  if (reads_) {
    require(place_ == input_.size(), "its length");
    return {};
  }
  const std::uint64_t length = place_ + word;
  std::memcpy(output_.data() + 2 * word, &length, word);
  value(snapshot_checksum({output_.data(), place_}));
  output_.resize(place_);
  return std::move(output_);
}

void Archive::refuse(const char* what) {
  throw Error(std::string("the snapshot is damaged: ") + what +
              " is not one that a world could have saved");
}

}  // namespace carom::engine
