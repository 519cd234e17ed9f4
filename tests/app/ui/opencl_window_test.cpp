#include "tests/app/ui/screenshot_checks.hpp"
#include "tests/app/ui/window_fixture.hpp"
#include "tests/support/named_backends.hpp"

namespace mandelscope {
namespace {

class OpenClWindowTest : public WindowTest {};

TEST_P(OpenClWindowTest, ZoomsAndShowsWhatTheCpuRenders) {
  if (const std::string absence = absence_of("opencl"); !absence.empty()) GTEST_SKIP() << absence;
  ASSERT_NO_FATAL_FAILURE(
      open({"--route", GetParam() == "cpu" ? "host-copy" : GetParam(), "--backend", "opencl", "--size",
            "760x400", "--samples", "1", "--iterations", "200", "--palette", "sine"}));
  point_at_pixel(500, 150);
  xdotool("click --repeat 4 4");
  const Screenshot shot = screenshot_when(zoom_is(1.4 * 4));
  const std::filesystem::path rendered = scratch.path() / "rendered.png";
  run({program, "render", shot.file, "--backend", "cpu", "--size",
       fmt::format("{}x{}", shot.picture.size.width, shot.picture.size.height), "-o", rendered});
  const Picture expected = read_png(rendered);
  EXPECT_TRUE(eventually([&] {
    return std::ranges::equal(screenshot().picture.rgb8, expected.rgb8,
                              [](int a, int b) { return std::abs(a - b) <= 1; });
  }));
  capture("opencl");
  // The first screenshot may still be waiting for the driver's compiler, and the program then asks before it
  // quits.
  ASSERT_TRUE(eventually([&] {
    xdotool("key Escape ctrl+q sleep 0.2");
    return application->exit_code().has_value();
  }));
  EXPECT_EQ(application->exit_code(), 0);
}

// The fixture takes "cpu" to mean that no card is needed, and a driver on the CPU can copy too.
INSTANTIATE_TEST_SUITE_P(Route, OpenClWindowTest, testing::Values("cpu", "host-copy", "interop"),
                         [](const auto& route) {
                           return route.param == "cpu"       ? "opencl"
                                  : route.param == "interop" ? "opencl_interop"
                                                             : "opencl_copy";
                         });

}  // namespace
}  // namespace mandelscope
