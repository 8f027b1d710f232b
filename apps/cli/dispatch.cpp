#include <CLI/CLI.hpp>
#include <iostream>
#include <sstream>

#include "carom/error.hpp"
#include "command.hpp"

namespace carom::cli {
namespace {

constexpr const char* overview = R"(Examples:
  carom run examples/falling-ball.toml
  carom ensemble examples/plinko.toml --plot histogram --svg odds.svg
  carom bounce --velocity 240,-113 --normal -1,0 --restitution 0.5
  carom run --help

Exit status: 0 done, 2 bad input or usage, 3 the run could not go on, 1 anything else.)";

void declare(CLI::App& app, const Command& command) {
  CLI::App* subcommand = app.add_subcommand(command.name, command.summary);
  subcommand->footer("Examples:\n" + command.examples);
  for (const Option& option : command.options) {
    if (option.value.empty()) {
      subcommand->add_flag(option.name)->description(option.help)->disable_flag_override();
    } else {
      CLI::Option* added = subcommand->add_option(option.name)->description(option.help);
      added->type_name(option.value)->required(option.required);
    }
  }
}

Arguments collect(const CLI::App& subcommand, const Command& command) {
  Arguments arguments;
  for (const Option& option : command.options) {
    const std::vector<std::string>& given = subcommand.get_option(option.name)->results();
    if (given.size() > 1) throw Error(option.name + " is given more than once");
    if (!given.empty()) arguments.set(option.name, given.front());
  }
  return arguments;
}

}  // namespace

Exit dispatch(const std::vector<Command>& commands, int argc, const char* const* argv) {
  CLI::App app("Carom: exact rebounds of balls off walls and one another, in the plane.", "carom");
  app.set_version_flag("--version", "carom " CAROM_VERSION);
  app.require_subcommand(0, 1);
  for (const Command& command : commands) declare(app, command);
  app.footer(overview);

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    print(text.str());
    return Exit::done;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    const std::string name = chosen.empty() ? "carom" : "carom " + chosen.front()->get_name();
    throw Error(std::string(error.what()) + "; see " + name + " --help");
  }
  for (const Command& command : commands) {
    const CLI::App& subcommand = *app.get_subcommand(command.name);
    if (subcommand.parsed()) return command.run(collect(subcommand, command));
  }
  std::cerr << app.help();
  return Exit::bad_input;
}

}  // namespace carom::cli
