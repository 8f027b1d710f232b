// A view takes pointer and key events, and gives a picture and a list of controls. Qt and the web
// page only paint, lay out those controls and pass events on.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "draw/picture.hpp"
#include "draw/rect.hpp"
#include "views/control.hpp"
#include "views/link_settings.hpp"

namespace carom::lab {

struct Pointer {
  /// A `move` also comes while nothing is pressed. A `cancel` ends a drag where it is, and takes
  /// back what its press has added.
  enum class Phase : std::uint8_t { press, move, release, cancel };
  Phase phase = Phase::move;
  Vec2 pixel{};
  bool secondary = false;  ///< any button but the first
  bool finger = false;     ///< which needs larger targets
};

/// In pixels: how far from a point a finger still takes hold of it.
inline constexpr double finger_reach = 24;

/// A picture for a file leaves out what only serves the hand: handles, hints and "paused".
enum class Look : std::uint8_t { live, file };

enum class Cursor : std::uint8_t { arrow, grab, crosshair };

class LabView {
 public:
  LabView() = default;
  LabView(const LabView&) = delete;  // its controls refer to it
  LabView& operator=(const LabView&) = delete;
  virtual ~LabView() = default;

  /// For options and links.
  [[nodiscard]] virtual std::string_view name() const = 0;
  [[nodiscard]] virtual std::string title() const = 0;
  /// The keys and mouse actions, in one line.
  [[nodiscard]] virtual std::string help() const = 0;

  /// What the view shows now, with its values, at this size in pixels.
  [[nodiscard]] virtual draw::Picture picture(Vec2 size, Look look) const = 0;
  [[nodiscard]] virtual Controls controls() = 0;
  [[nodiscard]] virtual Cursor cursor() const { return Cursor::arrow; }
  /// Where a finger acts on the view. Elsewhere it may scroll the page.
  [[nodiscard]] virtual draw::Rect touch_area() const { return {}; }
  /// Below this height, a picture of this width is too small to read.
  [[nodiscard]] virtual double least_height(double width) const = 0;

  /// The size of the canvas, to which the pixels of events refer.
  virtual void resize(Vec2 size) = 0;
  virtual void point(const Pointer& /*pointer*/) {}
  /// Shifts the picture by `shift` pixels, then enlarges it about `pixel`.
  virtual void zoom(double /*factor*/, Vec2 /*pixel*/, Vec2 /*shift*/) {}
  /// For keys that belong to no control. False if it means nothing here.
  virtual bool press(const std::string& /*key*/) { return false; }
  /// Called after whatever the user has done.
  virtual void settle() {}

  /// Whether `tick` has anything to do.
  [[nodiscard]] virtual bool moving() const = 0;
  /// Lets these seconds pass, in a few milliseconds of work.
  virtual void tick(double seconds) = 0;

  /// The seconds that one showing of its animation lasts; 0 if nothing moves.
  [[nodiscard]] virtual double film_length() const { return 0; }
  /// Seconds into the animation.
  [[nodiscard]] virtual double moment() const = 0;
  /// Goes to that moment, however long it takes to get there.
  virtual void show_moment(double seconds) = 0;

  /// Presets count from 1. False if there is no such preset.
  virtual bool choose_preset(int number) { return number == 1; }
  /// Writes or reads its settings. If reading throws, the view is as it was.
  virtual void share(LinkSettings& link) = 0;
};

}  // namespace carom::lab
