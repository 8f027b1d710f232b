#include "keys.hpp"

#include <algorithm>
#include <array>
#include <string_view>

namespace carom::lab {
namespace {

struct NamedKey {
  int code;
  std::string_view name;
};

constexpr auto named_keys = std::to_array<NamedKey>({{Qt::Key_Left, "ArrowLeft"},
                                                     {Qt::Key_Right, "ArrowRight"},
                                                     {Qt::Key_Up, "ArrowUp"},
                                                     {Qt::Key_Down, "ArrowDown"},
                                                     {Qt::Key_Space, " "},
                                                     {Qt::Key_Return, "Enter"},
                                                     {Qt::Key_Enter, "Enter"},
                                                     {Qt::Key_Escape, "Escape"},
                                                     {Qt::Key_Delete, "Delete"}});

}  // namespace

std::string name_of(const QKeyEvent& event) {
  if (event.modifiers() & (Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier)) return {};
  const auto named = std::ranges::find(named_keys, event.key(), &NamedKey::code);
  if (named != named_keys.end()) return std::string(named->name);
  const QString name = QKeySequence(event.key()).toString();
  return (name.size() == 1 ? name.toLower() : name).toStdString();
}

QKeySequence shortcut_of(const std::string& key) {
  const auto named = std::ranges::find(named_keys, key, &NamedKey::name);
  return named != named_keys.end() ? QKeySequence(named->code)
                                   : QKeySequence(QString::fromStdString(key));
}

}  // namespace carom::lab
