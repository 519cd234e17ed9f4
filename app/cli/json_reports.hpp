#pragma once

#include <optional>
#include <string>

#include "app/jobs/poster.hpp"
#include "app/jobs/video.hpp"

// Scripts read these keys: later releases add to them, and change none.
namespace mandelscope {

std::string json_of(const Scene& scene, std::optional<Size> size);
std::string json_of(const PosterStats& stats);
std::string json_of(const VideoStats& stats);

}  // namespace mandelscope
