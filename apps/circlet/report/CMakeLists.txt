find_package(fmt REQUIRED CONFIG)

add_library(circlet_drawing STATIC charts.cpp figures.cpp markup.cpp scale.cpp svg.cpp)
target_compile_features(circlet_drawing PUBLIC cxx_std_20)
target_include_directories(circlet_drawing PUBLIC ..)
target_link_libraries(circlet_drawing PUBLIC circlet::circlet PRIVATE fmt::fmt)
circlet_compile_options(circlet_drawing)
