// Between Qt's keys and the lab's names for them.
#pragma once

#include <QKeyEvent>
#include <QKeySequence>
#include <string>

namespace carom::lab {

/// Empty for a key that is pressed with Ctrl, Alt or Meta: those belong to the menus.
std::string name_of(const QKeyEvent& event);
QKeySequence shortcut_of(const std::string& key);

}  // namespace carom::lab
