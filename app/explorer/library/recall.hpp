#pragma once

#include <fmt/core.h>

#include <optional>

#include "app/explorer/library/user_folders.hpp"
#include "app/explorer/messages.hpp"
#include "render/errors.hpp"
#include "render/io/text/text.hpp"

namespace mandelscope {

/// What an earlier run left in `file`, if anything. A file that cannot be read is set aside, with a message.
template <class Value>
std::optional<Value> recall(const std::filesystem::path& file, Value (*parse)(std::string_view),
                            std::string_view title, Messages& messages) {
  std::optional<Value> value;
  messages.attempt([&] {
    if (!std::filesystem::exists(file)) return;
    try {
      value = parse(read_text_file(file));
    } catch (const InputError& error) {
      messages.warn(fmt::format("{} cannot be read ({}), and is set aside as {}.", title, error.what(),
                                set_aside(file).string()));
    }
  });
  return value;
}

}  // namespace mandelscope
