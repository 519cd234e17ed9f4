// The libFuzzer target. `fuzz --parser=NAME CORPUS` fuzzes one parser, and `fuzz --parsers` lists them.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <span>

#include "tests/fuzz/parsers.hpp"

namespace {
std::string_view chosen_parser = "txt";  // libFuzzer's entry point takes no state of ours
}

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
  for (const std::string_view argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
    if (argument.starts_with("--parser=")) chosen_parser = argument.substr(argument.find('=') + 1);
    if (argument == "--parsers") {
      for (const std::string_view name : mandelscope::parsers::names) std::puts(name.data());
      std::exit(0);
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  mandelscope::parsers::exercise(chosen_parser, {reinterpret_cast<const char*>(data), size});
  return 0;
}
