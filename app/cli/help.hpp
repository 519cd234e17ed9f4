#pragma once

#include <span>
#include <string>
#include <string_view>

#include "app/cli/command.hpp"

namespace mandelscope {

/// "mandelscope render"
std::string call_of(std::string_view program, const Command& command);

/// The help of the nameless command lists the others too.
std::string help_text(std::string_view program, const Command& command, std::span<const Command> commands);

}  // namespace mandelscope
