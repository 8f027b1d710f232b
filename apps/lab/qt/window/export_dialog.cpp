#include "export_dialog.hpp"

#include <QFileDialog>
#include <QProgressDialog>

#include "qt/export/export.hpp"
#include "words/language.hpp"

namespace carom::lab {

void export_with_dialog(Lab& lab, QWidget& window, const QString& extension, Vec2 size) {
  const QString title = QString::fromStdString(tr("Export"));
  QFileDialog dialog(&window, title, {}, "*." + extension);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(extension);
  dialog.selectFile(QString::fromStdString(lab.export_name()) + "." + extension);
  if (dialog.exec() != QDialog::Accepted) return;

  QProgressDialog progress(title, QString::fromStdString(tr("Cancel")), 0, 100, &window);
  progress.setWindowModality(Qt::ApplicationModal);
  progress.setMinimumDuration(0);
  progress.setAutoClose(false);
  LabView& view = lab.view();
  const double moment = view.moment();
  lab.report({});
  try {
    export_view(view, {.path = QFile::encodeName(dialog.selectedFiles().front()).toStdString(),
                       .size = size,
                       .go_on = [&progress](double share) {
                         progress.setValue(static_cast<int>(100 * share));
                         return !progress.wasCanceled();
                       }});
  } catch (const std::exception& error) {
    if (!progress.wasCanceled()) lab.report(tr("Not exported: {}", error.what()));
  }
  if (view.moment() != moment) view.show_moment(moment);
}

}  // namespace carom::lab
