// The program's choice of OpenCL devices, and what it does when one fails.
#include "tests/app/cli/shell.hpp"
#include "tests/support/named_backends.hpp"

namespace mandelscope {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class ProgramOnOpenCl : public ShellTest {
 protected:
  void SetUp() override {
    if (const std::string absence = absence_of("opencl"); !absence.empty()) GTEST_SKIP() << absence;
  }

  /// The program, with no CUDA, and with an OpenCL GPU that has these faults.
  static std::string with_faults(const std::string& faults) {
    return "CUDA_VISIBLE_DEVICES= MANDELSCOPE_OPENCL_LOADER='" MANDELSCOPE_FAULTY_LOADER "' OPENCL_FAULTS=" +
           faults + " mandelscope ";
  }

  /// Expects the CPU's counts, from the back end that is named. Returns what the program said.
  std::string expect_picture(const std::string& program, const std::string& backend,
                             const std::string& options = "") {
    const std::string render = "render --size 96x64 --iterations 300 --stats " + options;
    output_of("mandelscope " + render + " --backend cpu -o cpu.npy");
    const Outcome outcome = run(program + render + " -o drawn.npy");
    EXPECT_EQ(outcome.code, 0) << outcome.err;
    EXPECT_THAT(outcome.out, testing::ContainsRegex("\"backend\": ?\"" + backend + '"'));
    EXPECT_TRUE(counts_in("drawn.npy") == counts_in("cpu.npy"));
    return outcome.err;
  }
};

/// For tests that hide CUDA's cards.
class ProgramOnOpenClAlone : public ProgramOnOpenCl {
 protected:
  void SetUp() override {
    ProgramOnOpenCl::SetUp();
    if (IsSkipped()) return;
    if (output_of("CUDA_VISIBLE_DEVICES= mandelscope devices").find("compute units") == std::string::npos)
      GTEST_SKIP() << "a card that is hidden from CUDA is hidden from NVIDIA's OpenCL too";
  }
};

TEST_F(ProgramOnOpenClAlone, AutoTakesAGpuWhereCudaHasNone) {
  EXPECT_EQ(expect_picture(with_faults(""), "opencl"), "");
}

TEST_F(ProgramOnOpenCl, AutoPassesOverADeviceThatIsACpu) {
  const std::vector<OpenClDevice> devices = list_opencl_devices().devices();
  if (std::ranges::any_of(devices, &OpenClDevice::is_gpu)) GTEST_SKIP() << "there is a GPU";
  EXPECT_THAT(expect_picture("CUDA_VISIBLE_DEVICES= mandelscope ", "cpu"), HasSubstr("As for OpenCL"));
  EXPECT_THAT(output_of("mandelscope devices"),
              AllOf(HasSubstr(devices.front().name), HasSubstr("not a GPU")));
}

TEST_F(ProgramOnOpenClAlone, AnOptionOfCudasIsSaidToBeUnused) {
  EXPECT_THAT(expect_picture(with_faults(""), "opencl", "--run-length 8"), HasSubstr("CUDA's kernels"));
}

TEST_F(ProgramOnOpenCl, SeveralDevicesShareAPicture) {
  const std::string device = std::to_string(*first_usable_opencl_device());
  const std::string render = "mandelscope render --size 1500x1100 --iterations 40 ";
  output_of(render + "--backend cpu -o cpu.npy\n" + render + "--backend opencl -o both.npy --device " +
            device + "," + device);
  EXPECT_TRUE(counts_in("both.npy") == counts_in("cpu.npy"));
  EXPECT_EQ(run(render + "--backend opencl --device 200 -o none.npy").code, 2);
  EXPECT_EQ(run(render + "--backend opencl --orbit gpu -o none.npy").code, 2);
}

// The first is resampled from a map of colours, and the second is shaded from a map of samples.
TEST_F(ProgramOnOpenCl, VideosAndFilmsAreTheCpus) {
  std::ofstream(folder / "a.film.toml") << "version = 1\n[[key]]\ntime = 0\nre = '0'\nim = '1'\nzoom = '10'\n"
                                           "[[key]]\ntime = 10\nzoom = '1e4'\nrotation = 90\n";
  for (const std::string video : {"--re 0 --im 1 --zoom 1e17 --seconds 30", "a.film.toml"}) {
    for (const std::string backend : {"cpu", "opencl"})
      output_of("mandelscope video " + video + " --size 48x32 --fps 20 --backend " + backend + " -o " +
                backend + ".mp4");
    EXPECT_LT(difference(pixels_of("opencl.mp4"), pixels_of("cpu.mp4")), 1) << video;
  }
}

TEST_F(ProgramOnOpenClAlone, ADeviceWithoutDoublesDrawsViewsThatNeedThem) {
  for (const std::string view : {"--zoom 1e9", "--zoom 1e40"}) {
    expect_picture(with_faults("no-doubles"), "opencl", "--re 0 --im 1 --precision f64 " + view);
  }
  EXPECT_EQ(output_of("ls $XDG_CACHE_HOME/mandelscope/opencl | grep ^start | cut -d- -f2"), "0\n")
      << "only the self-test's kernel of floats is compiled";
  expect_picture(with_faults("no-doubles"), "opencl",
                 "--re 0 --im 1 --zoom 1e400 --precision f32 --waypoints");
}

TEST_F(ProgramOnOpenClAlone, CompiledKernelsAreKeptAndADamagedOneIsMadeAgain) {
  expect_picture(with_faults(""), "opencl");
  expect_picture(with_faults("no-build"), "opencl");
  output_of("truncate -s 100 $XDG_CACHE_HOME/mandelscope/opencl/*");
  expect_picture(with_faults(""), "opencl");
}

TEST_F(ProgramOnOpenCl, NoLoaderLeavesTheCpu) {
  const std::string program = "CUDA_VISIBLE_DEVICES= MANDELSCOPE_OPENCL_LOADER=$PWD/none.so mandelscope ";
  EXPECT_THAT(expect_picture(program, "cpu"), HasSubstr("install ocl-icd-libopencl1"));
  EXPECT_THAT(output_of(program + "devices"), HasSubstr("install ocl-icd-libopencl1"));
}

TEST_F(ProgramOnOpenClAlone, EachFaultEndsInAPictureAndAMessage) {
  for (const auto& [fault, message] : {std::pair{"no-build", "goes on with the CPU"},
                                       {"no-platform", "no OpenCL driver is installed"},
                                       {"no-memory", "out of memory"},
                                       {"lost", "the device was lost"},
                                       {"miscounts", "fails its self-test"}}) {
    SCOPED_TRACE(fault);
    EXPECT_THAT(expect_picture(with_faults(fault), "cpu"), HasSubstr(message));
  }
  EXPECT_THAT(expect_picture(with_faults("little-memory"), "opencl"), HasSubstr("smaller tiles"));
  const Outcome demanded = run(with_faults("lost") + "render --size 96x64 --backend opencl -o a.png");
  EXPECT_EQ(demanded.code, 1);
  EXPECT_THAT(demanded.err, HasSubstr("the device was lost"));
}

TEST_F(ProgramOnOpenClAlone, AnUnusableDeviceIsListedWithItsRemedy) {
  EXPECT_THAT(output_of(with_faults("no-spir") + "devices"),
              HasSubstr("unusable: its driver takes no SPIR-V; install"));
  EXPECT_THAT(expect_picture(with_faults("no-spir"), "cpu"), HasSubstr("takes no SPIR-V"));
}

}  // namespace
}  // namespace mandelscope
