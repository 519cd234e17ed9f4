#include "app/explorer/library/file_previews.hpp"
#include "render/io/images/image_writer.hpp"
#include "render/io/images/mp4_boxes.hpp"
#include "render/io/scene/film_file.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/scene/scene_file.hpp"
#include "render/io/text/text.hpp"
#include "tests/app/explorer/explorer_fixture.hpp"

namespace mandelscope {
namespace {

class Previews : public ExplorerTest {
 protected:
  static constexpr Size size{24, 15};
  static constexpr Seconds ample{60};

  std::filesystem::path file_with(const std::string& name, std::string_view bytes) const {
    write_file(scratch.path() / name, bytes);
    return scratch.path() / name;
  }

  /// All of one grey, whatever the scene.
  std::filesystem::path picture_of(const std::string& name, const Scene& scene) const {
    const std::vector<std::uint8_t> levels(3 * 64 * 64, 77);
    ImageWriter writer(scratch.path() / name, scene, {64, 64}, {});
    writer.write({.rows = 64, .pixels = {.rgb8 = levels}});
    return writer.finish();
  }

  /// Its orbit would take days.
  std::filesystem::path endless_file() const {
    Scene scene = scene_at("-1.9", "0", "1e100000");
    scene.iterations = 1'000'000'000;
    return file_with("endless.mandel.toml", scene_to_toml(scene));
  }

  static Rgb8 colour_in(const FilePreview& preview, int x, int y) {
    const std::uint8_t* pixel = &preview.picture->rgb8.at(3 * size.index(x, y));
    return {pixel[0], pixel[1], pixel[2]};
  }

  PreviewSetup how{size, {}, find_devices({.backend = BackendKind::cpu}).cpu};
};

TEST_F(Previews, ALocationIsDrawnInItsOwnColoursOrElseInThePresentOnes) {
  how.colouring.inside = {0, 200, 0};
  Scene scene = scene_at("-0.1", "0", "1.5");
  scene.colouring.inside = {200, 0, 0};
  for (const auto& file : {file_with("a.mandel.toml", scene_to_toml(scene)), picture_of("a.jpg", scene)}) {
    const FilePreview preview = preview_of(file, how, ample);
    ASSERT_TRUE(preview.picture) << preview.caption;
    EXPECT_EQ(colour_in(preview, 12, 7), scene.colouring.inside);
    EXPECT_NE(colour_in(preview, 23, 0), scene.colouring.inside);
    EXPECT_EQ(preview.caption, "zoom 1.5");
  }
  const auto foreign = file_with("b.f3.toml", "[location]\nreal = \"-0.1\"\nimag = \"0\"\nzoom = \"2\"\n");
  EXPECT_EQ(colour_in(preview_of(foreign, how, ample), 12, 7), how.colouring.inside);
  const FilePreview look = preview_of(file_with("c.look.toml", look_to_toml(scene.colouring)), how, ample);
  EXPECT_EQ(colour_in(look, 15, 7), scene.colouring.inside);
  EXPECT_EQ(look.caption, "a look");
}

TEST_F(Previews, APngShowsItsOwnPixelsAndAPaletteItsColours) {
  EXPECT_EQ(colour_in(preview_of(picture_of("a.png", {}), how, ample), 12, 7), (Rgb8{77, 77, 77}));

  const Palette halves{
      .name = "halves",
      .stops = {{0, {255, 0, 0}}, {0.5, {255, 0, 0}}, {0.5, {0, 0, 255}}, {0.99, {0, 0, 255}}}};
  const FilePreview strip = preview_of(file_with("b.palette.toml", palette_to_toml(halves)), how, ample);
  ASSERT_TRUE(strip.picture) << strip.caption;
  EXPECT_EQ(colour_in(strip, 5, 3), (Rgb8{255, 0, 0}));
  EXPECT_EQ(colour_in(strip, 18, 12), (Rgb8{0, 0, 255}));
}

TEST_F(Previews, AVideoOfAnyLengthShowsItsFilmsLastKey) {
  using namespace std::string_literals;
  const auto video = file_with("long.MP4",
                               "\0\0\0\x0C"s
                               "ftypisom\0\x50\0\0mdat"s);
  resize_file(video, 12 + (5 << 20));
  append_to_mp4(video, film_to_toml({{{}, {Seconds(2), scene_at("-0.1", "0", "1.5")}}}));
  const FilePreview preview = preview_of(video, how, ample);
  EXPECT_TRUE(preview.picture);
  EXPECT_EQ(preview.caption, "a film of 2 s, to zoom 1.5");
}

TEST_F(Previews, DamagedHugeAndEndlessFilesGetOnlyACaption) {
  const auto caption_of = [&](const std::filesystem::path& file) {
    const FilePreview preview = preview_of(file, how, Seconds(0.1));
    EXPECT_FALSE(preview.picture) << file;
    return preview.caption;
  };
  const std::string png = read_text_file(picture_of("whole.png", {}));
  EXPECT_NE(caption_of(file_with("cut.png", png.substr(0, png.size() - 40))), "");
  EXPECT_EQ(caption_of(file_with("empty.kfr", "")), "it is empty");
  EXPECT_THAT(caption_of(scratch.path() / "gone.kfr"), testing::HasSubstr("No such file"));
  resize_file(file_with("huge.par", ""), 60 << 20);
  EXPECT_THAT(caption_of(scratch.path() / "huge.par"), testing::HasSubstr("too long"));
  EXPECT_EQ(caption_of(endless_file()), "zoom 1e100000");
}

TEST_F(Previews, OnlyFilesInSightGetOneAndASlowFileHoldsUpNothing) {
  Explorer& app = start();
  const auto slow = endless_file();
  const auto quick = file_with("quick.mandel.toml", scene_to_toml({}));
  const auto hidden = file_with("hidden.mandel.toml", scene_to_toml({}));
  std::optional<FilePreviews> previews(app.tasks);
  const auto show_until_drawn = [&](const std::vector<std::filesystem::path>& in_sight) {
    for (const FilePreview* last = nullptr; last == nullptr || !last->picture;
         last = previews->find(in_sight.back())) {
      previews->follow(in_sight, how);
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
      app.tasks.collect();
    }
  };
  previews->follow({slow, quick}, how);
  app.tasks.wait();
  previews->follow({slow, quick}, how);
  app.tasks.wait();
  EXPECT_TRUE(previews->find(slow)->ran_out_of_time);
  EXPECT_TRUE(previews->find(quick));
  EXPECT_FALSE(previews->find(hidden));

  // The second try is stopped by scrolling away, and so comes to no verdict.
  previews->follow({slow}, how);
  show_until_drawn({hidden});
  EXPECT_THAT(previews->find(slow)->caption, testing::Not(testing::HasSubstr("too slow")));

  previews->follow({slow}, how);
  ASSERT_FALSE(app.tasks.running().empty());
  const Clock::time_point closed = Clock::now();
  previews.reset();
  app.tasks.wait();
  EXPECT_LT(Clock::now() - closed, Seconds(3));
  EXPECT_EQ(said(), "");
}

}  // namespace
}  // namespace mandelscope
