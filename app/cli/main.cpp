#include "app/cli/commands.hpp"

int main(int argc, char** argv) {
  using namespace mandelscope;
  const std::vector commands{
      window_command(), render_command(), info_command(), devices_command(), verify_command(),
  };
  return run_program("mandelscope", commands, argc, argv);
}
