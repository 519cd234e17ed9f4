#include "app/cli/help.hpp"

#include <fmt/core.h>

#include <sstream>

namespace mandelscope {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t term_width = 30;

/// A line break, then a term with its meaning wrapped in a column beside it.
std::string entry(std::string_view term, const std::string& meaning) {
  std::string text;
  std::string line = fmt::format("  {} ", term);
  std::istringstream words(meaning);
  bool first = true;
  for (std::string word; words >> word; first = false) {
    if (first ? line.size() > term_width : line.size() + word.size() >= line_width) {
      text += "\n" + line.substr(0, line.find_last_not_of(' ') + 1);
      line.clear();
    }
    line = fmt::format("{:<{}} {}", line, term_width, word);
  }
  return text + "\n" + line;
}

std::string term_of(const Option& option) {
  return fmt::format("{}--{}{}{}{}", option.letter != 0 ? fmt::format("-{}, ", option.letter) : "",
                     option.name, option.form == Option::Form::negatable ? ", --no-" + option.name : "",
                     option.value_name.empty() ? "" : " ", option.value_name);
}

std::string usage_of(std::string_view program, const Command& command) {
  const char* const files = command.files == Command::Files::none  ? ""
                            : command.files == Command::Files::one ? " [FILE]"
                                                                   : " [FILE...]";
  return call_of(program, command) + files + (command.groups.empty() ? "" : " [OPTIONS]");
}

}  // namespace

std::string call_of(std::string_view program, const Command& command) {
  return fmt::format("{}{}{}", program, command.name.empty() ? "" : " ", command.name);
}

std::string help_text(std::string_view program, const Command& command, std::span<const Command> commands) {
  std::string text = "Usage: " + usage_of(program, command);
  if (command.name.empty()) text += fmt::format("\n   or: {} COMMAND [FILE] [OPTIONS]", program);
  text += "\n\n" + command.summary;
  if (command.name.empty()) {
    text += "\n\nCommands, each with its own --help:";
    for (const Command& other : commands) {
      if (!other.name.empty()) text += entry(other.name, other.summary);
    }
  }
  for (const OptionGroup& group : command.groups) {
    text += fmt::format("\n\n{}:", group.heading);
    for (const Option& option : group.options) text += entry(term_of(option), option.help);
  }
  text += "\n\nHelp:" + entry("-h, --help", "Print this help") + entry("--version", "Print the version");
  if (!command.examples.empty()) text += "\n\nExamples:";
  for (const std::string& example : command.examples) text += fmt::format("\n  {} {}", program, example);
  return text;
}

}  // namespace mandelscope
