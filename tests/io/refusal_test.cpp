#include <gmock/gmock.h>

#include "carom/io.hpp"
#include "io/text/decode.hpp"
#include "scratch_folder.hpp"

namespace carom {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

struct Refusal {
  std::string text;
  int line;
  std::string key;
  std::string says;
};

void check(SceneFormat format, const std::vector<Refusal>& refusals) {
  for (const Refusal& refusal : refusals) {
    SCOPED_TRACE(refusal.text.substr(0, 200));
    try {
      parse_scene(refusal.text, format, "file");
      ADD_FAILURE() << "accepted";
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), StartsWith("file:" + std::to_string(refusal.line) + ": "));
      EXPECT_THAT(error.what(), HasSubstr(refusal.says));
      EXPECT_EQ(error.key(), refusal.key);
    }
  }
}

std::string repeat(const std::string& part, int times) {
  std::string text;
  for (int i = 0; i < times; ++i) text += part;
  return text;
}

const std::string ball = "[[ball]]\nposition = [0, 0]\nradius = 1\n";
const std::string wall = "[[wall]]\nline = [[0, 0], [1, 0]]\n";

TEST(Refusal, LayersAndCrushes) {
  check(SceneFormat::toml,
        {
            {ball + "layers = [0, 32]", 4, "ball.0.layers.1", "from 0 to 31"},
            {wall + "collides_with = [-1]", 3, "wall.0.collides_with.0", "from 0 to 31"},
            {wall + "layers = 1", 3, "wall.0.layers", "a list of layer numbers"},
            {"on_crush = 'go'", 1, "on_crush", R"("stop" or "absorb")"},
        });
}

TEST(Refusal, UnknownKeys) {
  check(SceneFormat::toml,
        {
            {ball + "restitusion = 1", 4, "ball.0.restitusion", "did you mean \"restitution\"?"},
            {"[[ball]]\nraduis = 1", 2, "ball.0.raduis", "did you mean \"radius\"?"},
            {"\n[[Balls]]", 2, "Balls", "did you mean \"ball\"?"},
            {"[view]\nzzz = 1", 2, "view.zzz", "y_down, bounds, speed"},
            {ball + "until = 1", 4, "ball.0.until", "top level"},
            {"[[wall]]\ncircle = {centre = [0, 0]}", 2, "wall.0.circle.centre", "\"center\""},
            {"\"\\u001b[2J\" = 1", 1, "\x1b[2J", "\\u001b[2J"},
            {"novelty = 1\nformat = 2", 2, "format", "must be 1"},
        });
}

TEST(Refusal, BadValues) {
  check(SceneFormat::toml,
        {
            {"until = nan", 1, "until", "finite number, not nan"},
            {"until = -1", 1, "until", "0 or more"},
            {"until = \"1\"", 1, "until", "not the text \"1\""},
            {"until = 10:00:00", 1, "until", "a date or time"},
            {"gravity = [\n0,\n-inf]", 3, "gravity.1", "finite number, not -inf"},
            {"gravity = [0, -9,81]", 1, "gravity", "two numbers, [x, y], not a list of 3"},
            {"max_impacts = 1.5", 1, "max_impacts", "whole number"},
            {"max_impacts = -1", 1, "max_impacts", "whole number"},
            {"ball_collisions = 0", 1, "ball_collisions", "true or false"},
            {"view.speed = 0", 1, "view.speed", "positive"},
            {"[ball]\nradius = 1", 1, "ball", "[[ball]]"},
            {ball + "speed = 1\nheading = \"30\"", 5, "ball.0.heading", "\"30 deg\""},
            {"[[ball]]\ncount = 2\nregion = [[0, 0], [1, 1]]\nlayout = \"x\"", 4, "ball.0.layout",
             "\"grid\""},
        });
}

TEST(Refusal, TheEnginesRulesGetTheirLine) {
  check(SceneFormat::toml, {
                               {"\nlinear_drag = -1", 2, "linear_drag", "linear_drag"},
                               {ball + ball + "mass = 0", 7, "ball.1.mass", "ball1"},
                               {wall + "path.keys = [\n{time = 1},\n{time = 0}]", 5,
                                "wall.0.path.keys.1.time", "wall0"},
                           });
}

TEST(Refusal, MissingAndConflictingKeys) {
  check(SceneFormat::toml,
        {
            {ball + "[[ball]]\nposition = [0, 0]", 4, "ball.1.radius", "is missing"},
            {"[[ball]]\nradius = 1", 1, "ball.0", "position, count"},
            {"[[ball]]\ncount = 2", 1, "ball.0.region", "is missing"},
            {"[[zone]]", 1, "zone.0", "box, circle, polygon"},
            {ball + "count = 2", 4, "ball.0.count", "conflicts with position"},
            {ball + "layout = \"grid\"", 4, "ball.0.layout", "goes with count"},
            {ball + "velocity = [1, 0]\nspeed = 1", 5, "ball.0.speed", "conflicts with velocity"},
            {ball + "heading = 1", 4, "ball.0.heading", "goes with speed"},
            {wall + "box = [[0, 0], [1, 1]]", 3, "wall.0.box", "conflicts with line"},
        });
}

TEST(Refusal, BrokenToml) {
  check(SceneFormat::toml,
        {
            {"until = 1\nuntil = 2", 2, "", "until"},
            {"\nuntil = .5", 2, "", "not valid TOML"},
            {"\n# caf\xE9\n", 2, "", "UTF-8"},
            {"a = " + repeat("[", 100'000), 1, "", "nested"},
            {"\n" + repeat("a.", 100'000) + "a = 1", 2, "", "nested"},
            {"x = '''\n''''\n[" + repeat("\"a\" . ", 100'000) + "a]", 3, "", "nested"},
        });
}

TEST(Refusal, OtherEnginesWordsGetCaromsOwn) {
  check(SceneFormat::toml,
        {
            {ball + "elasticity = 0.5", 4, "ball.0.elasticity", "\"restitution\""},
            {wall + "Bounciness = 0.5", 3, "wall.0.Bounciness", "\"restitution\""},
            {"elasticity = 1", 1, "elasticity", "each ball and wall has its own \"restitution\""},
            {"damping = 1", 1, "damping", "\"linear_drag\""},
            {ball + "angularVelocity = 1", 4, "ball.0.angularVelocity", "\"spin\""},
            {ball + "vel = [1, 0]", 4, "ball.0.vel", "\"velocity\""},
            {"[[wall]]\ncircle.pos = [0, 0]", 2, "wall.0.circle.pos", "\"center\""},
            {"dt = 0.01", 1, "dt", "no time step"},
        });
}

TEST(Refusal, SlipsInTomlAreNamed) {
  check(SceneFormat::toml,
        {
            {ball + "name = “red”", 4, "", "curly"},
            {ball + "name = \"red”", 4, "", "curly"},
            {"svg = \"C:\\Users\\a.svg\"", 1, "", "backslash"},
            {"gravity = [0, -.5]", 1, "", "digit before its point"},
            {"until = 5.", 1, "", "digit after its point"},
            {"until = 0,5", 1, "", "decimal point"},
            {"view = {\nspeed = 1}", 1, "", "{ } must close on the line"},
            {"view = {speed = 1,\r\ny_down = true}", 1, "", "{ } must close on the line"},
            {"view = {speed = 1 # fast\n}", 1, "", "{ } must close on the line"},
            {"gravity = (0, 1)", 1, "", "square brackets"},
            {"gravity = [0, −1]", 1, "", "minus"},
            {"ball_collisions = True", 1, "", "lower case"},
            {"until: 1", 1, "", "not a colon"},
            {"heading = 90 deg", 1, "", "\"90 deg\""},
            {"heading = pi/2", 1, "", "formulas"},
            {"on_crush = stop", 1, "", "needs double quotes"},
            {"a = 1\na = '“.5' # (True)", 2, "", "redefine"},
            {"[wall.set.1]\n[wall.set.1]", 2, "", "redefine"},
            {"a = 1\na = \"\"\"b\nc\"\"\"", 2, "", "redefine"},
            {"set.1.solid = True", 1, "", "lower case"},
            {"set = {'a'.1.solid = True}", 1, "", "lower case"},
        });
}

TEST(Refusal, SlipsInJsonAreNamed) {
  check(SceneFormat::json, {
                               {"{\"until\": 1, // end\n}", 2, "", "trailing comma"},
                               {"{\"gravity\": [0, 1,]}", 1, "", "trailing comma"},
                               {"{“until”: 1}", 1, "", "curly"},
                               {"{'until': 1}", 1, "", "not single"},
                               {"{until: 1}", 1, "", "a key needs double quotes"},
                               {"{\"a\": 1e-3,\n\"until\": .5}", 2, "", "digit before its point"},
                               {"{\"svg\": \"a\\d.svg\"}", 1, "", "backslash"},
                               {"{\"until\": None}", 1, "", "leave out"},
                           });
}

TEST(Refusal, ABackslashThatMadeAnEscapeIsNamed) {
  const test::ScratchFolder folder;
  folder.write("a.toml", "[[wall]]\nsvg = \"levels\\board.svg\"");
  EXPECT_THAT([&] { load_scene(folder / "a.toml"); },
              testing::ThrowsMessage<Error>(HasSubstr("backslash")));
}

TEST(Refusal, JsonHasLinesToo) {
  check(SceneFormat::json,
        {
            {"{\n\"until\": -1\n}", 2, "until", "0 or more"},
            {"{\r\n\"ball\": [\r\n{\"position\": [0, 0],\r\n\"radius\": -1\r\n}]}", 4,
             "ball.0.radius", "radius"},
            {"{\"wall\": [\n\n{}]}", 3, "wall.0", "needs one of"},
            {"{\"until\": 1,\n\"until\": 2}", 2, "", "\"until\" is given twice"},
            {"{\n\"until\": null}", 2, "until", "not null"},
            {"{\n\"until\": NaN}", 2, "until", "finite"},
            {"{\n\"gravity\": [0, -Infinity]}", 2, "gravity.1", "finite"},
            {"{\n\"until\": 1e999}", 2, "until", "finite"},
            {"{\"until\": 1,\n}", 2, "", "not valid JSON"},
            {"", 1, "", "not valid JSON"},
            {std::string("{}\0x", 4), 1, "", "UTF-8"},
            {repeat("[", 100'000), 1, "", "nested"},
        });
}

TEST(Refusal, FilesThatCannotBeRead) {
  const test::ScratchFolder folder;
  folder.write("huge.toml", "");
  resize_file(folder / "huge.toml", io::max_file_size + 1);
  const auto message = [&](const std::string& name) -> std::string {
    try {
      load_scene(folder / name);
    } catch (const Error& error) {
      return error.what();
    }
    return "accepted";
  };
  EXPECT_THAT(message("none.toml"), HasSubstr("none.toml: cannot be read: No such file"));
  EXPECT_THAT(message("."), HasSubstr("is a directory"));
  EXPECT_THAT(message("huge.toml"), HasSubstr("limit of 64 MiB"));
}

}  // namespace
}  // namespace carom
