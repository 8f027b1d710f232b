import json

from command_case import CommandCase


class Bounce(CommandCase):
    def steps(self, arguments):
        return json.loads(self.carom(f"bounce --json {arguments}").stdout)

    def test_only_the_normal_part_is_reversed_and_scaled(self):
        for wall in ("--normal -1,0", "--normal=-7,0", "--normal -.5,0", "--wall 548,30,548,370"):
            with self.subTest(wall):
                steps = self.steps(f"--velocity 240,-113 --restitution 0.5 {wall}")
                self.assertEqual(steps["normal"], [-1, 0])
                self.assertEqual(steps["normal_part"], [240, 0])
                self.assertEqual(steps["tangential_part"], [0, -113])
                self.assertEqual(steps["velocity"], [-120, -113])
                self.assertEqual(steps["shortcut"], [-120, -56.5])

    def test_a_bat_at_8_sends_a_ball_at_2_back_at_18(self):
        steps = self.steps("--velocity 2,0 --normal -1,0 --wall-velocity -8,0")
        self.assertEqual(steps["relative_velocity"], [10, 0])
        self.assertEqual(steps["velocity"], [-18, 0])

    def test_text_shows_the_steps(self):
        text = self.carom("bounce --velocity 240,-113 --normal -1,0 --restitution 0.5").stdout
        self.assertRegex(
            text, r"normal part after .* \(-120, 0\)\nvelocity after .* \(-120, -113\)"
        )

    def test_a_leaving_ball_is_unchanged_and_the_output_says_so(self):
        steps = self.steps("--velocity -3,1 --normal -1,0")
        self.assertEqual((steps["velocity"], steps["approaching"]), ([-3, 1], False))
        self.assertIn("moving away", self.carom("bounce --velocity -3,1 --normal -1,0").stdout)

    def test_bad_input(self):
        for arguments, message in [
            ("--normal 1,0", "--velocity"),
            ("--velocity 1,0", "either --normal"),
            ("--velocity 1,0 --normal 1,0 --wall 0,0,1,1", "either --normal"),
            ("--velocity 1,0 --normal 0,0", "direction"),
            ("--velocity 1,0 --wall 1,1,1,1", "different points"),
            ("--velocity 1 --normal 1,0", "--velocity must be 2 finite numbers"),
            ("--velocity 1,0, --normal 1,0", "--velocity must be 2 finite numbers"),
            ("--velocity nan,0 --normal 1,0", "finite"),
            ("--velocity 1,0 --normal 1,0 --restitution 1.5", "from 0 to 1"),
            ("--velocity 1,0 --normal 1,0 --normal 0,1", "--normal"),
            ("--velocity 1e308,0 --normal -1,0", "too large"),
        ]:
            self.assert_refused(f"bounce {arguments}", message)


class Usage(CommandCase):
    def test_version(self):
        self.assertRegex(self.carom("--version").stdout, r"^carom \d+\.\d+\.\d+\n$")

    def test_the_help_has_examples_that_work(self):
        self.assertIn("Exit status", self.carom("--help").stdout)
        self.assertIn("carom run scene.toml", self.carom("run --help").stdout)
        examples = self.carom("bounce --help").stdout.split("Examples:")[1].strip().splitlines()
        self.assertGreater(len(examples), 1)
        for example in examples:
            self.carom(example.strip().removeprefix("carom"))

    def test_wrong_usage(self):
        self.assert_refused("", "bounce")
        self.assert_refused("fly", "fly")
        self.assert_refused("run", "carom run --help")
        self.assert_refused("run scene.toml --fast", "--fast")
