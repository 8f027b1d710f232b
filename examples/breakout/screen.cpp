#include "screen.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace breakout {
namespace {

// From the 256-colour palette.
constexpr int court_color = 234;
constexpr int path_color = 243;
constexpr int ball_color = 231;
constexpr int paddle_color = 45;
constexpr int bonus_color = 201;
constexpr std::array<std::array<int, 2>, 4> brick_colors{
    {{40, 34}, {226, 220}, {208, 202}, {196, 160}}};

constexpr Size smallest{40, 14};
constexpr int text_rows = 3;

/// Pixels to a unit. A character holds two pixels, one above the other, which makes them square.
double scale_for(Size size) {
  return std::min(std::max(size.columns - 2, 1) / field.x,
                  2 * std::max(size.rows - text_rows, 1) / field.y);
}

class Canvas {
 public:
  explicit Canvas(Size size)
      : scale_(scale_for(size)),
        width_(pixel(field.x)),
        height_(pixel(field.y) / 2 * 2),
        colors_(static_cast<std::size_t>(width_) * height_, court_color) {}

  /// At least one pixel.
  void fill(Vec2 low, Vec2 high, int color) {
    const int right = std::min(std::max(pixel(high.x), pixel(low.x) + 1), width_);
    const int top = std::min(std::max(pixel(high.y), pixel(low.y) + 1), height_);
    for (int y = std::max(pixel(low.y), 0); y < top; ++y) {
      for (int x = std::max(pixel(low.x), 0); x < right; ++x) colors_[y * width_ + x] = color;
    }
  }

  void spot(Vec2 center, double radius, int color) {
    const double side = std::max(pixel(2 * radius), 1) / scale_;
    const Vec2 low = carom::round((center - Vec2{side, side} / 2) * scale_) / scale_;
    fill(low, low + Vec2{side, side}, color);
  }

  [[nodiscard]] std::string text() const {
    std::string out;
    for (int y = height_ - 1; y > 0; y -= 2) {
      out += "│";
      std::array<int, 2> pen{-1, -1};
      for (int x = 0; x < width_; ++x) {
        const std::array cell{colors_[y * width_ + x], colors_[(y - 1) * width_ + x]};
        if (cell != pen) {
          out += "\x1b[38;5;" + std::to_string(cell[0]) + ";48;5;" + std::to_string(cell[1]) + 'm';
        }
        pen = cell;
        out += cell[0] != cell[1] ? "▀" : cell[0] == court_color ? " " : "█";
      }
      out += "\x1b[0m│\r\n";
    }
    return out;
  }

 private:
  [[nodiscard]] int pixel(double units) const {
    return static_cast<int>(std::lround(units * scale_));
  }

  double scale_;
  int width_;
  int height_;
  std::vector<int> colors_;
};

// Dots are counted from each bounce backwards, so that they stay put as the ball flies.
void draw_path(Canvas& canvas, const std::vector<Vec2>& path) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Vec2 back = path[i - 1] - path[i];
    for (double along = 0; along < carom::length(back); along += 3) {
      canvas.spot(path[i] + carom::normalize_or(back, {}) * along, 0, path_color);
    }
  }
}

std::string_view advice(const Game& game) {
  if (game.bricks_left() == 0) return "Cleared! n starts a new game.";
  if (game.over()) return "Game over. r rewinds, n starts a new game.";
  return game.in_play() ? "" : "Space or a click serves.";
}

}  // namespace

std::string render(const Game& game, Size size, std::string_view message) {
  if (size.columns < smallest.columns || size.rows < smallest.rows) {
    return "\x1b[HEnlarge the window";
  }
  Canvas canvas(size);
  if (!game.over()) draw_path(canvas, game.path(2));
  for (const carom::Box& brick : game.bricks()) {
    const Vec2 extent = brick.opposite - brick.corner;
    const auto row = static_cast<std::size_t>(brick.corner.y / extent.y) + 2;
    const auto column = static_cast<std::size_t>(brick.corner.x / extent.x);
    canvas.fill(brick.corner, brick.opposite, brick_colors[row % 4][(row + column) % 2]);
  }
  const Vec2 paddle{game.paddle_x(), paddle_y};
  canvas.fill(paddle - paddle_half, paddle + paddle_half, paddle_color);
  for (const Vec2 bonus : game.bonuses()) canvas.spot(bonus, 1, bonus_color);
  if (game.lives() > 0) canvas.spot(game.ball_position(), ball_radius, ball_color);

  // Lines are written over, never cleared first, which would flicker.
  std::string frame = "\x1b[H Score " + std::to_string(game.score()) + "   Lives " +
                      std::to_string(game.lives()) + "   Bricks " +
                      std::to_string(game.bricks_left()) + "\x1b[K\r\n";
  frame += canvas.text() + ' ';
  frame += (message.empty() ? advice(game) : message).substr(0, size.columns - 2);
  frame += "\x1b[K\r\n";
  frame += size.columns < 78
               ? " ← →  r rewind  s save  l load  q quit"
               : " ← → or mouse   p pause   r rewind   s save   l load   a autopilot   q quit";
  return frame;
}

double field_x(int column, Size size) { return (column - 0.5) / scale_for(size); }

}  // namespace breakout
