mandelscope_library(mandelscope_deep deep fmt::fmt Threads::Threads PRIVATE PkgConfig::MPFR)
mandelscope_library(mandelscope_scene scene mandelscope_deep)
