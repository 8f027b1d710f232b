// A view as a file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "views/lab_view.hpp"

namespace carom::lab {

enum class FileKind : std::uint8_t { svg, png, gif, mp4 };

/// By the extension. Throws `Error` for an unknown one.
FileKind file_kind_of(const std::filesystem::path& path);
constexpr bool is_film(FileKind kind) { return kind == FileKind::gif || kind == FileKind::mp4; }

/// Viewers show a frame of under 1/50 s for 1/10 s, so a faster GIF is written at this rate.
inline constexpr double fastest_gif = 50;

struct ExportPlan {
  std::filesystem::path path{};
  Vec2 size{1280, 800};
  double start = 0;  ///< seconds into the view's animation; a still is of what the view shows now
  std::optional<double> duration{};
  std::optional<double> frame_rate{};
  /// Gets the share of a film that is done, and cancels it by returning false.
  std::function<bool(double)> go_on{};
};

/// Replaces the file only once it is whole. Throws if it cannot be made, or is cancelled.
void export_view(LabView& view, const ExportPlan& plan);

}  // namespace carom::lab
