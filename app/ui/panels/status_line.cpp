#include "app/ui/panels/status_line.hpp"

#include <fmt/core.h>

namespace mandelscope {
namespace {

std::string state_of(const LiveStatus& status, const Scene& scene) {
  if (status.orbit_progress) return "Computing the reference orbit";
  if (!status.whole)
    return status.settled ? "Stopped until the view moves"
                          : fmt::format("Rendering {:.0f}%", 100 * status.progress);
  if (!status.settled) return fmt::format("Sample {} of {}", status.samples, scene.samples);
  return "Finished";
}

void labelled(std::string_view label, std::string_view value) {
  text(label, theme::quiet);
  ImGui::SameLine();
  text(value);
  ImGui::SameLine(0, points(22));
}

}  // namespace

float status_line_height() { return points(28); }

void status_line(Form& form, Route route) {
  const Explorer& explorer = form.explorer();
  const Scene& scene = explorer.scene();
  const LiveStatus& status = explorer.canvas.status();
  const ImVec2 display = ImGui::GetIO().DisplaySize;
  const ImVec2 corner{0, display.y - status_line_height()};

  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize({display.x, status_line_height()});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {points(14), points(6)});
  ImGui::Begin(
      "##status", nullptr,
      ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar(3);

  if (scene.fractal.is_hybrid())
    labelled("Formula", shortened(scene.fractal.name(), ImGui::GetFontSize(), display.x / 5));
  labelled(scene.fractal.julia ? "Julia set, zoom" : "Zoom", scene.view.zoom.text(3));
  labelled(scene.automatic_iterations ? "Automatic limit" : "Limit", grouped(scene.iterations));
  text(state_of(status, scene), status.whole ? theme::quiet : theme::accent);
  if (!status.whole && !status.settled) {
    const auto done = static_cast<float>(status.orbit_progress ? 0 : status.progress);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.PushClipRectFullScreen();  // to reach the window's edges
    canvas.AddRectFilled(corner, corner + ImVec2{display.x * done, points(2)}, theme::accent);
    canvas.PopClipRect();
  }

  const std::string engine =
      fmt::format("{}  ·  {}  ·  {}", name_of(status.number_type), name_of(route, explorer.canvas.info()),
                  explorer.canvas.info().device);
  const float start = display.x - ImGui::CalcTextSize(engine.c_str()).x - points(14);
  if (start > ImGui::GetItemRectMax().x + points(22)) {
    ImGui::SameLine(start);
    text(engine, theme::quiet);
  }
  ImGui::End();
}

}  // namespace mandelscope
