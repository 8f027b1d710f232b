#include <exception>
#include <new>

#include "carom/error.hpp"
#include "command.hpp"
#include "signals.hpp"

namespace carom::cli {
namespace {

Exit run_guarded(int argc, const char* const* argv) {
  try {
    report_write_failures_as_errors();
    return dispatch({run_command(), bounce_command()}, argc, argv);
  } catch (const Error& error) {
    tell(error.what());
    return Exit::bad_input;
  } catch (const std::bad_alloc&) {
    tell("out of memory");
  } catch (const std::exception& error) {
    tell(error.what());
  }
  return Exit::failed;
}

}  // namespace
}  // namespace carom::cli

int main(int argc, char** argv) { return static_cast<int>(carom::cli::run_guarded(argc, argv)); }
