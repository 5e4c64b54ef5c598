add_library(circlet_test_support OBJECT main.cpp)
target_include_directories(circlet_test_support PUBLIC .. ${PROJECT_SOURCE_DIR}/lib/src)
target_link_libraries(circlet_test_support
    PUBLIC circlet::circlet Boost::unit_test_framework TBB::tbb fmt::fmt)
circlet_compile_options(circlet_test_support)
