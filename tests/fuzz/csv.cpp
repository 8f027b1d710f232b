#include "io/import/read_csv.hpp"
#include "scene/names.hpp"
#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace carom;
  return fuzz::check_reader(data, size, [](std::string_view bytes) {
    Warnings warnings;
    Scene scene;
    for (const io::CsvBall& row : io::read_csv(bytes, "csv", {}, 1, warnings)) {
      scene.balls.push_back({row.ball});
    }
    scene::check_names_differ(scene);  // a row may have the name that one without is given
    return scene;
  });
}
