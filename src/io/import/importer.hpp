// Opens the files that a scene's entries name.
#pragma once

#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include "carom/io.hpp"
#include "io/import/entry.hpp"
#include "io/scene/read_bodies.hpp"

namespace carom::io {

class Importer final : public Imports {
 public:
  /// Files are named relative to `folder`.
  explicit Importer(std::filesystem::path folder) : folder_(std::move(folder)) {}

  void add_csv(const Field& entry, std::vector<BallEntry>& balls) override;
  void add_svg(const Field& entry, std::vector<DrawnWall>& walls) override;

  [[nodiscard]] const Warnings& warnings() const { return warnings_; }
  /// Those that were read.
  [[nodiscard]] const std::vector<std::filesystem::path>& files() const { return files_; }

 private:
  NamedFile open(const Field& entry, std::string_view key);

  std::filesystem::path folder_;
  Warnings warnings_;
  std::vector<std::filesystem::path> files_;
};

}  // namespace carom::io
