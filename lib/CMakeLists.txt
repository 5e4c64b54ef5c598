find_package(Boost 1.74 REQUIRED CONFIG)
find_package(TBB REQUIRED CONFIG)
find_package(fmt REQUIRED CONFIG)

add_library(circlet)
add_library(circlet::circlet ALIAS circlet)
# The static and the shared library are linked from the same objects.
set_target_properties(circlet PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    DEFINE_SYMBOL ""
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_options(circlet PRIVATE -fno-semantic-interposition -fvisibility-inlines-hidden)
target_compile_features(circlet PUBLIC cxx_std_20)
target_include_directories(circlet
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE src)
target_link_libraries(circlet PUBLIC Boost::headers)
circlet_link_privately(circlet TBB::tbb fmt::fmt)
circlet_compile_options(circlet)

foreach(room core io induce cluster score study)
    add_subdirectory(src/${room})
endforeach()

# A unity build, which only CI asks for, compiles each room as one file.
set_target_properties(circlet PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources circlet SOURCES)
foreach(source IN LISTS sources)
    if(source MATCHES ".*/src/([a-z]+)/")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
    endif()
endforeach()
