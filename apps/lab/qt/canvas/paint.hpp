// Pictures through Qt.
#pragma once

#include <QImage>
#include <QPainter>

#include "draw/picture.hpp"

namespace carom::lab {

/// Paints the background and all marks, with the picture's corner at the painter's origin.
void paint(QPainter& painter, const draw::Picture& picture);

/// An opaque image with `pixel_ratio` pixels for each of the picture's.
QImage render(const draw::Picture& picture, double pixel_ratio = 1);

}  // namespace carom::lab
