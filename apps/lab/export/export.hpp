// A view as a file.
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>

#include "lab_view.hpp"

namespace carom::lab {

enum class FileKind : std::uint8_t { svg, png, gif, mp4 };

/// By the extension. Throws `Error` for an unknown one.
FileKind file_kind_of(const std::filesystem::path& path);
constexpr bool is_film(FileKind kind) { return kind == FileKind::gif || kind == FileKind::mp4; }

struct ExportPlan {
  std::filesystem::path path{};
  Vec2 size{1280, 800};
  double start = 0;  ///< seconds into the view's animation; a still is of what the view shows now
  std::optional<double> duration{};
  std::optional<double> frame_rate{};
  const std::atomic<bool>* cancel = nullptr;
};

/// Replaces the file only once it is whole. Throws if it cannot be made, or is cancelled.
void export_view(LabView& view, const ExportPlan& plan);

}  // namespace carom::lab
