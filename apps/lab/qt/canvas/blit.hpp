// Many small discs, far faster than QPainter draws them.
#pragma once

#include <QImage>

#include "draw/picture.hpp"

namespace carom::lab {

/// Blends smooth discs into a premultiplied ARGB image, `scale` pixels for each of the picture's.
void blit(QImage& image, const draw::Dots& dots, double scale);

}  // namespace carom::lab
