#include <QFileDialog>
#include <QPlainTextEdit>

#include "carom/io.hpp"
#include "io/files/input_file.hpp"
#include "lab_fixture.hpp"

namespace carom::lab {
namespace {

using testing::HasSubstr;

constexpr const char* other_scene = "[[ball]]\nposition = [7, 8]\nradius = 1\n";

TEST_F(Window, SavesWhatWasDragged) {
  open(ball_and_bat);
  drag({0, 0}, {-3, 2});
  EXPECT_TRUE(window.windowTitle().contains("unsaved"));
  key(Qt::Key_S, Qt::ControlModifier);
  EXPECT_EQ(load_scene(path.toStdString()).balls.at(0).ball.position, (Vec2{-3, 2}));
  EXPECT_FALSE(window.windowTitle().contains("unsaved"));
}

TEST_F(Window, AsksBeforeDroppingWork) {
  drag({640, 240}, {400, 200});
  write(other_scene);
  const std::vector<std::function<void()>> ways{
      [&] { window.open(path); }, [&] { child<QAction>("new")->trigger(); },
      [&] { child<QAction>("example.gas")->trigger(); }, [&] { window.close(); }};
  for (const auto& way : ways) {
    EXPECT_TRUE(answering(QMessageBox::Cancel, way));
    EXPECT_EQ(shown("position"), "(400, 200)");
    EXPECT_TRUE(window.isVisible());
  }
  EXPECT_TRUE(answering(QMessageBox::Discard, ways[0]));
  EXPECT_EQ(shown("position"), "(7, 8)");
  EXPECT_FALSE(answering(QMessageBox::Cancel, ways[1]));
  EXPECT_TRUE(scene().balls.empty());
}

TEST_F(Window, SavesOnClosingIfAskedTo) {
  open(ball_and_bat);
  drag({0, 0}, {-3, 2});
  EXPECT_TRUE(answering(QMessageBox::Save, [&] { window.close(); }));
  EXPECT_FALSE(window.isVisible());
  EXPECT_EQ(load_scene(path.toStdString()), scene());
}

TEST_F(Window, AFailedSaveKeepsTheWindowOpen) {
  open(ball_and_bat);
  drag({0, 0}, {-3, 2});
  folder.remove();
  EXPECT_TRUE(answering(QMessageBox::Save, [&] { window.close(); }));
  EXPECT_TRUE(window.isVisible());
  EXPECT_THAT(problem(), HasSubstr("Not saved"));
}

TEST_F(Window, ReloadsAFileThatWasEditedOutside) {
  open(ball_and_bat);
  write("[[ball]\n");
  check_disk();
  EXPECT_THAT(problem(), HasSubstr("scene.toml"));
  EXPECT_EQ(shown("position"), "(0, 0)");
  write(other_scene);
  check_disk();
  EXPECT_EQ(shown("position"), "(7, 8)");
  EXPECT_EQ(problem(), "");
}

TEST_F(Window, AnOutsideEditAsksBeforeReplacingWork) {
  open(ball_and_bat);
  drag({0, 0}, {-3, 2});
  write(other_scene);
  EXPECT_TRUE(answering(QMessageBox::No, [&] { check_disk(); }));
  EXPECT_EQ(shown("position"), "(-3, 2)");
  write(std::string(other_scene) + "mass = 2\n");
  EXPECT_TRUE(answering(QMessageBox::Yes, [&] { check_disk(); }));
  EXPECT_EQ(shown("position"), "(7, 8)");
}

TEST_F(Window, FollowsATableAndShowsItsWarnings) {
  const auto write_table = [&](const char* text) {
    std::ofstream(folder.filePath("balls.csv").toStdString()) << text;
    check_disk();
  };
  const auto* pane = child<QPlainTextEdit>("notes");
  const auto notes = [&] { return pane->isVisible() ? pane->toPlainText().toStdString() : ""; };
  write_table("x,y,<b>hue</b>\n-5,5,red\n");
  open(std::string(ball_and_bat) + "[[ball]]\ncsv = 'balls.csv'\nradius = 1\n");
  EXPECT_THAT(notes(), HasSubstr("<b>hue</b>"));
  EXPECT_EQ(problem(), "");
  key(Qt::Key_P);
  play_frames(2);
  EXPECT_GT(world().time(), 0);
  key(Qt::Key_R);

  drag({0, 0}, {-3, -2});
  const Vec2 dragged = scene().balls[0].ball.position;
  write_table("x,y\n");
  EXPECT_THAT(problem(), HasSubstr("balls.csv"));
  write_table("x,y\n-5,7\n");
  EXPECT_EQ(problem() + notes(), "");
  EXPECT_EQ(ball().position, dragged);
  EXPECT_EQ(world().state(world().balls().at(1)).position, (Vec2{-5, 7}));
  key(Qt::Key_S, Qt::ControlModifier);
  EXPECT_THAT(io::read_file(path.toStdString()), HasSubstr("csv = \"balls.csv\""));

  drag({-5, 7}, {-7, 7});
  EXPECT_THAT(notes(), HasSubstr("will be saved as plain balls"));
  EXPECT_TRUE(answering(QMessageBox::No, [&] { write_table("x,y\n-5,-7\n"); }));
  child<QAction>("save")->trigger();
  EXPECT_THAT(notes(), HasSubstr("was saved as plain balls"));
  EXPECT_EQ(load_scene(path.toStdString()), scene());
  EXPECT_NEAR(scene().balls[1].ball.position.x, -7, 1e-9);
}

TEST_F(Window, SaysOnClosingThatAnEntrysFileIsMissing) {
  const std::string table = folder.filePath("balls.csv").toStdString();
  std::ofstream(table) << "x,y\n-5,5\n";
  open(std::string(ball_and_bat) + "[[ball]]\ncsv = 'balls.csv'\nradius = 1\n");
  drag({0, 0}, {-3, -2});
  std::filesystem::remove(table);
  std::string told;
  QTimer responder;
  QObject::connect(&responder, &QTimer::timeout, [&] {
    if (auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget())) {
      told = box->text().toStdString();
      QAbstractButton* save = box->button(QMessageBox::Save);
      (save != nullptr ? save : box->button(QMessageBox::Ok))->click();
    }
  });
  responder.start(0);
  window.close();
  EXPECT_THAT(told, HasSubstr("balls.csv was kept, but that file is missing"));
  std::ofstream(table) << "x,y\n-5,5\n";
  EXPECT_EQ(load_scene(path.toStdString()), scene());
}

TEST_F(Window, ABadFileShowsItsCauseAndKeepsTheScene) {
  write("[[ball]]\nposition = [0, 0]\nradius = -1\n");
  EXPECT_FALSE(window.open(path));
  EXPECT_THAT(problem(), HasSubstr("radius"));
  EXPECT_EQ(shown("position"), "(640, 240)");
}

TEST_F(Window, APictureWaitsForABigScene) {
  write("[[ball]]\ncount = 400\nregion = [[0, 0], [20, 20]]\nradius = 0.3\n");
  ASSERT_TRUE(window.open(path));
  view.show_moment(0);
  EXPECT_THAT(texts(), testing::Contains("paused"));
  EXPECT_EQ(world().balls().size(), 400U);
}

TEST_F(Window, TheExportMenuWritesTheViewAndLeavesItWhereItWas) {
  open(std::string("until = 0.2\n") + ball_and_bat);
  key(Qt::Key_Right);
  const QString film = folder.filePath("film.gif");
  QTimer responder;
  QObject::connect(&responder, &QTimer::timeout, [&] {
    if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
      dialog->findChild<QLineEdit*>("fileNameEdit")->setText(film);
      static_cast<QDialog*>(dialog)->accept();
    }
  });
  responder.start(0);
  child<QAction>("export.gif")->trigger();
  EXPECT_EQ(problem(), "");
  EXPECT_THAT(io::read_file(film.toStdString()), testing::StartsWith("GIF89a"));
  EXPECT_NEAR(world().time(), 1.0 / 60, 1e-12);
}

TEST_F(Window, ASceneThatCannotStartCanBeMended) {
  open(R"(view = { bounds = [[-10, -10], [10, 10]] }
[[ball]]
position = [0, -5]
radius = 1
[[wall]]
line = [[-5, 0], [5, 0]]
)");
  EXPECT_THAT(problem(), HasSubstr("cannot start"));
  drag({0, -5}, {0, 5});
  EXPECT_EQ(problem(), "");
  EXPECT_EQ(shown("position"), "(0, 5)");
}

}  // namespace
}  // namespace carom::lab
