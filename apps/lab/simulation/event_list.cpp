#include "event_list.hpp"

#include <algorithm>

#include "draw/text.hpp"

namespace carom::lab {
namespace {

constexpr std::size_t most_rows = 500;

QString line_of(const LoggedEvent& logged) {
  std::string line = "t = " + draw::number_text(logged.event.time) + "   " +
                     std::string(to_string(logged.event.kind)) + ": " + logged.ball;
  if (!logged.other.empty()) line += ", " + logged.other;
  return QString::fromStdString(line);
}

}  // namespace

EventList::EventList() {
  setObjectName("events");
  setUniformItemSizes(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  const auto choose = [this](QListWidgetItem* chosen) {
    const LoggedEvent logged = shown_.at(static_cast<std::size_t>(row(chosen)));
    if (logged.event.kind == EventKind::impact && on_impact) on_impact(logged, line_of(logged));
  };
  connect(this, &QListWidget::itemClicked, this, choose);
  connect(this, &QListWidget::itemActivated, this, choose);
}

void EventList::show_events(const std::deque<LoggedEvent>& events) {
  const auto rows = static_cast<int>(std::min(events.size(), most_rows));
  shown_.assign(events.rbegin(), events.rbegin() + rows);
  QStringList lines;
  for (const LoggedEvent& logged : shown_) lines.push_back(line_of(logged));
  clear();
  addItems(lines);
}

}  // namespace carom::lab
