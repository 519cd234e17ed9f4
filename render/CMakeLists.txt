mandelscope_library(mandelscope_deep deep fmt::fmt Threads::Threads PRIVATE PkgConfig::MPFR)
mandelscope_library(mandelscope_scene scene mandelscope_deep)
mandelscope_library(mandelscope_io io mandelscope_scene
                    PRIVATE PNG::PNG ZLIB::ZLIB OpenEXR::OpenEXR tomlplusplus::tomlplusplus TBB::tbb)
target_include_directories(mandelscope_io SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
mandelscope_embed(mandelscope_io palettes ../assets/palettes)
mandelscope_embed(mandelscope_io presets ../assets/presets)
mandelscope_library(mandelscope_engine engine mandelscope_scene PRIVATE TBB::tbb)
mandelscope_library(mandelscope_cpu cpu mandelscope_engine PRIVATE TBB::tbb PkgConfig::HWY)
