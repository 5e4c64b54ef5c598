# The page carries its style sheet and script inside it, so the library does too.
file(READ page.css page_style)
file(READ page.js page_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page.css page.js)
configure_file(page_assets.hpp.in page_assets.hpp @ONLY)

target_include_directories(circlet PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_sources(circlet PRIVATE
    charts.cpp
    directory.cpp
    figures.cpp
    layout.cpp
    maps.cpp
    markup.cpp
    overview.cpp
    page.cpp
    report.cpp
    scale.cpp
    svg.cpp
    weight_range.cpp
)
