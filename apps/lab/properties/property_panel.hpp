// A form for every key of a ball, a wall, a zone or the scene.
#pragma once

#include <QScrollArea>
#include <functional>

#include "model/properties.hpp"

class QLabel;
class QLineEdit;

namespace carom::lab {

/// Each field is a QLineEdit whose object name is "property." and its key.
class PropertyPanel : public QScrollArea {
 public:
  explicit PropertyPanel(QWidget* parent = nullptr);

  /// Call again whenever the scene changes.
  void show_subject(const Scene& scene, Subject subject);

  /// Gets the scene in which the user has changed one key. It may throw `Error` to refuse it;
  /// the panel then shows the message.
  std::function<void(const Scene&, Subject)> on_change;

 private:
  void build_form(const std::vector<Property>& properties);
  void commit(QLineEdit* field, const std::string& key);

  Scene scene_{};
  Subject subject_{};
  std::vector<std::string> keys_;
  std::vector<QLineEdit*> fields_;
  QLabel* problem_ = nullptr;
};

}  // namespace carom::lab
