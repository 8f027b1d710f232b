// The latest events of a run, newest first.
#pragma once

#include <QListWidget>
#include <functional>
#include <vector>

#include "model/playback.hpp"

namespace carom::lab {

class EventList : public QListWidget {
 public:
  EventList();

  void show_events(const std::deque<LoggedEvent>& events);

  /// Gets the impact that was chosen, and its line in the list.
  std::function<void(const LoggedEvent&, const QString&)> on_impact;

 private:
  std::vector<LoggedEvent> shown_;
};

}  // namespace carom::lab
