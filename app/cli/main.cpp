#include "app/cli/commands.hpp"
#include "app/cli/interruption.hpp"

int main(int argc, char** argv) {
  using namespace mandelscope;
  const std::vector commands{
      window_command(),  render_command(), video_command(), info_command(),
      devices_command(), verify_command(), bench_command(), tune_command(),
  };
  const Interruption interruption;
  return run_program("mandelscope", commands, {argv + 1, argv + argc}, interruption.token());
}
