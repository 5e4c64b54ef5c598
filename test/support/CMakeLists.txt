add_library(circlet_test_support OBJECT main.cpp plain_graph.cpp scratch_folder.cpp shared_data.cpp)
target_include_directories(circlet_test_support PUBLIC .. ${PROJECT_SOURCE_DIR}/lib/src)
target_link_libraries(circlet_test_support
    PUBLIC circlet::circlet Boost::unit_test_framework TBB::tbb fmt::fmt)
circlet_compile_options(circlet_test_support)
set_property(SOURCE shared_data.cpp PROPERTY COMPILE_DEFINITIONS
    CIRCLET_SHARED_DATA="${CIRCLET_SHARED_DATA}" CIRCLET_DATASETS="${PROJECT_SOURCE_DIR}/datasets")
