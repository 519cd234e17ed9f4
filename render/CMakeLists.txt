mandelscope_library(mandelscope_deep deep fmt::fmt Threads::Threads PRIVATE PkgConfig::MPFR)
mandelscope_library(mandelscope_scene scene mandelscope_deep)
mandelscope_library(mandelscope_io io mandelscope_scene
                    PRIVATE PNG::PNG ZLIB::ZLIB OpenEXR::OpenEXR tomlplusplus::tomlplusplus TBB::tbb)
