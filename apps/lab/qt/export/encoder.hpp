// Frames to a film, through ffmpeg.
#pragma once

#include <QImage>
#include <QProcess>
#include <QTemporaryDir>

#include "io/files/output_file.hpp"
#include "qt/export/export.hpp"

namespace carom::lab {

/// Failures throw `std::runtime_error`, with what ffmpeg said.
class Encoder {
 public:
  Encoder(FileKind kind, QSize size, double frame_rate);
  ~Encoder();

  void add(const QImage& frame);
  void finish(io::OutputFile& file);

 private:
  void start(const QStringList& arguments);
  void wait();

  FileKind kind_;
  QTemporaryDir folder_;
  QProcess ffmpeg_;
};

}  // namespace carom::lab
