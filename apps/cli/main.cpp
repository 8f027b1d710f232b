#include "command.hpp"

int main(int argc, char** argv) {
  using namespace carom::cli;
  return run_program({run_command(), ensemble_command(), import_command(), bounce_command(),
                      lab_command(argc, argv)},
                     argc, argv);
}
