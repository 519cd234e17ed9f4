if(MANDELSCOPE_SANITIZE STREQUAL thread)
  mandelscope_library(mandelscope_parallel ${PROJECT_SOURCE_DIR}/tests/tsan Threads::Threads)
else()
  mandelscope_library(mandelscope_parallel parallel PRIVATE TBB::tbb)
endif()
mandelscope_library(mandelscope_storage storage fmt::fmt PRIVATE ZLIB::ZLIB)
mandelscope_library(mandelscope_numbers numbers fmt::fmt PRIVATE PkgConfig::MPFR PkgConfig::HWY)
mandelscope_library(mandelscope_formula formula mandelscope_numbers)
mandelscope_library(mandelscope_scene scene mandelscope_formula)
mandelscope_library(mandelscope_reference reference mandelscope_formula mandelscope_storage Threads::Threads
                    PRIVATE mandelscope_parallel PkgConfig::MPFR PkgConfig::HWY)
# Highway includes this source once for each instruction set.
set_source_files_properties(reference/engine/fft_square.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
mandelscope_library(mandelscope_io io mandelscope_scene
                    PRIVATE PNG::PNG JPEG::JPEG ZLIB::ZLIB OpenEXR::OpenEXR tomlplusplus::tomlplusplus
                            mandelscope_parallel)
target_include_directories(mandelscope_io SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
mandelscope_embed(mandelscope_io looks ../assets/looks)
mandelscope_embed(mandelscope_io palettes ../assets/palettes)
mandelscope_embed(mandelscope_io presets ../assets/presets)
mandelscope_library(mandelscope_cpu device/cpu mandelscope_numbers PRIVATE mandelscope_parallel PkgConfig::HWY)
if(MANDELSCOPE_HAS_OPENCL)
  file(GLOB sources CONFIGURE_DEPENDS device/opencl/*.cpp)
  list(FILTER sources EXCLUDE REGEX "absent.cpp$")
  add_library(mandelscope_opencl STATIC ${sources})
  target_include_directories(mandelscope_opencl SYSTEM PRIVATE ${MANDELSCOPE_OPENCL_HEADERS})
  mandelscope_opencl_modules(mandelscope_opencl)
else()
  # The pacer needs no OpenCL, and is tested without it.
  add_library(mandelscope_opencl STATIC device/opencl/absent.cpp device/opencl/pacer.cpp)
endif()
target_link_libraries(mandelscope_opencl PUBLIC mandelscope_options
                      PRIVATE mandelscope_cpu mandelscope_storage ZLIB::ZLIB Threads::Threads ${CMAKE_DL_LIBS})
mandelscope_library(mandelscope_engine engine mandelscope_scene mandelscope_reference PRIVATE mandelscope_parallel)
