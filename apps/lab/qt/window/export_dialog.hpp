// The Export menu.
#pragma once

#include <QWidget>

#include "session/lab.hpp"

namespace carom::lab {

/// Asks for a file with this extension, and writes the present view to it, at the size that it has
/// in the window. A film starts from time 0. A failure is reported to the lab.
void export_with_dialog(Lab& lab, QWidget& window, const QString& extension, Vec2 size);

}  // namespace carom::lab
