find_package(Boost 1.74 REQUIRED CONFIG)
find_package(TBB REQUIRED CONFIG)
find_package(fmt REQUIRED CONFIG)

add_library(circlet)
add_library(circlet::circlet ALIAS circlet)
target_compile_features(circlet PUBLIC cxx_std_20)
target_include_directories(circlet
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE src)
target_link_libraries(circlet PUBLIC Boost::headers PRIVATE TBB::tbb fmt::fmt)
circlet_compile_options(circlet)

foreach(room core io induce cluster score study)
    add_subdirectory(src/${room})
endforeach()
