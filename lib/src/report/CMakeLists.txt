# The page carries its style sheet and script inside it, so the library does too. The script's
# files are joined in this order, and each uses only those before it.
set(page_script "")
foreach(part data saving panel table search)
    file(READ assets/${part}.js text)
    string(APPEND page_script "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS assets/${part}.js)
endforeach()
file(READ assets/page.css page_style)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS assets/page.css)
configure_file(assets/page_assets.hpp.in report/page_assets.hpp @ONLY)

target_include_directories(circlet PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_sources(circlet PRIVATE
    appendix.cpp
    charts.cpp
    directory.cpp
    figures.cpp
    findings.cpp
    layout.cpp
    map_frame.cpp
    maps.cpp
    markup.cpp
    overview.cpp
    page.cpp
    report.cpp
    roster.cpp
    scale.cpp
    svg.cpp
    weight_range.cpp
)
