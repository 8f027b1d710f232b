#include "qt/canvas/paint.hpp"

#include <QFontMetricsF>
#include <QPainterPath>
#include <QtMath>

#include "draw/metrics.hpp"
#include "draw/text.hpp"
#include "qt/canvas/blit.hpp"

namespace carom::lab {
namespace {

constexpr std::size_t least_dots_to_blit = 100;
// Fonts come in whole pixel sizes, so text is set at this size and scaled.
constexpr int font_pixels = 32;
// The time to fill a stroke that crosses itself grows with the square of its length.
constexpr std::size_t points_per_stroke = 32;

QColor to_qt(draw::Color color) { return {color.red, color.green, color.blue, color.alpha}; }
QPointF to_qt(Vec2 point) { return {point.x, point.y}; }

QPen to_qt(const draw::Pen& pen) {
  QPen made(to_qt(pen.color), pen.width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin);
  if (pen.dash != draw::Dash::solid) {
    const auto [on, off] = draw::dash_lengths(pen);
    const double unit = std::max(pen.width, 1.0);
    made.setDashPattern({on / unit, off / unit});
  }
  return made;
}

struct MarkPainter {
  QPainter& painter;
  const draw::Picture& picture;

  void choose(const std::optional<draw::Pen>& pen, const std::optional<draw::Color>& fill) const {
    painter.setPen(pen ? to_qt(*pen) : QPen(Qt::NoPen));
    painter.setBrush(fill ? QBrush(to_qt(*fill)) : QBrush());
  }

  void operator()(const draw::Stroke& stroke) const {
    if (!std::ranges::all_of(stroke.points, draw::is_finite)) return;
    std::vector<QPointF> points;
    points.reserve(stroke.points.size());
    for (const Vec2 point : stroke.points) points.push_back(to_qt(point));
    const int count = static_cast<int>(points.size());
    if (stroke.closed || stroke.fill) {
      choose(stroke.closed ? stroke.pen : std::nullopt, stroke.fill);
      painter.drawPolygon(points.data(), count);
    }
    if (stroke.closed || !stroke.pen) return;
    choose(stroke.pen, {});
    const std::size_t step =
        stroke.pen->dash == draw::Dash::solid ? points_per_stroke : 8 * points_per_stroke;
    for (std::size_t i = 0; i + 1 < points.size(); i += step) {
      painter.drawPolyline(&points[i], static_cast<int>(std::min(step + 1, points.size() - i)));
    }
  }

  void operator()(const draw::Disc& disc) const {
    if (!draw::is_finite(disc.center) || !std::isfinite(disc.radius)) return;
    choose(disc.pen, disc.fill);
    painter.drawEllipse(to_qt(disc.center), disc.radius, disc.radius);
  }

  void operator()(const draw::Dots& dots) const {
    if (dots.dots.size() < least_dots_to_blit) {
      for (const auto& dot : dots.dots) (*this)(draw::Disc{dot.center, dot.radius, {}, dots.fill});
      return;
    }
    const QTransform& transform = painter.deviceTransform();
    const double scale = std::hypot(transform.m11(), transform.m12());
    QImage layer(qCeil(picture.size.x * scale), qCeil(picture.size.y * scale),
                 QImage::Format_ARGB32_Premultiplied);
    layer.fill(Qt::transparent);
    blit(layer, dots, scale);
    layer.setDevicePixelRatio(scale);
    painter.drawImage(QPointF(), layer);
  }

  void operator()(const draw::Text& text) const {
    if (text.text.empty() || !draw::is_finite(text.at)) return;
    QFont font;
    font.setFamilies({"DejaVu Sans", "Noto Sans CJK JP"});
    font.setPixelSize(font_pixels);
    font.setBold(text.bold);
    font.setHintingPreference(QFont::PreferNoHinting);
    const QString line = QString::fromStdString(draw::showable(text.text));
    const double width = QFontMetricsF(font).horizontalAdvance(line);
    const QPointF start(-width * draw::share_before(text.align), draw::baseline_drop * font_pixels);
    const double scale = text.size / font_pixels;
    painter.save();
    painter.translate(to_qt(text.at));
    if (text.upright) painter.rotate(-90);
    painter.scale(scale, scale);
    if (text.halo) {
      QPainterPath letters;
      letters.addText(start, font, line);
      painter.strokePath(letters, to_qt(draw::Pen{picture.background, draw::halo_width / scale}));
    }
    painter.setFont(font);
    painter.setPen(to_qt(text.color));
    painter.drawText(start, line);
    painter.restore();
  }
};

}  // namespace

void paint(QPainter& painter, const draw::Picture& picture) {
  const QRectF area(QPointF(), to_qt(picture.size));
  painter.save();
  painter.setClipRect(area.toAlignedRect(), Qt::IntersectClip);
  painter.fillRect(area.toAlignedRect(), to_qt(picture.background));
  painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
  for (const draw::Mark& mark : picture.marks) std::visit(MarkPainter{painter, picture}, mark);
  painter.restore();
}

QImage render(const draw::Picture& picture, double pixel_ratio) {
  QImage image(qCeil(picture.size.x * pixel_ratio), qCeil(picture.size.y * pixel_ratio),
               QImage::Format_RGB32);
  if (image.isNull()) return image;
  image.setDevicePixelRatio(pixel_ratio);
  image.fill(Qt::white);
  QPainter painter(&image);
  paint(painter, picture);
  painter.end();
  return image;
}

}  // namespace carom::lab
