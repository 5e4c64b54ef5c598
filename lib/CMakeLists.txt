find_package(Boost 1.74 REQUIRED CONFIG)
find_package(TBB REQUIRED CONFIG)
find_package(fmt REQUIRED CONFIG)

# These have no CMake package of their own, or need only their headers.
function(circlet_find_c_library name header)
    find_library(CIRCLET_${name}_LIBRARY ${name} REQUIRED)
    find_path(CIRCLET_${name}_INCLUDE_DIR ${header} REQUIRED)
    add_library(circlet_${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(circlet_${name} PROPERTIES
        IMPORTED_LOCATION ${CIRCLET_${name}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${CIRCLET_${name}_INCLUDE_DIR})
endfunction()
circlet_find_c_library(archive archive.h)
circlet_find_c_library(csv csv.h)
circlet_find_c_library(expat expat.h)
circlet_find_c_library(isal isa-l/igzip_lib.h)
circlet_find_c_library(utf8proc utf8proc.h)
find_path(CIRCLET_json_INCLUDE_DIR nlohmann/json.hpp REQUIRED)
find_path(CIRCLET_xxhash_INCLUDE_DIR xxhash.h REQUIRED)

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
target_include_directories(circlet SYSTEM
    PRIVATE ${CIRCLET_json_INCLUDE_DIR} ${CIRCLET_xxhash_INCLUDE_DIR})
circlet_link_privately(circlet
    TBB::tbb fmt::fmt circlet_archive circlet_csv circlet_expat circlet_isal circlet_utf8proc)
circlet_compile_options(circlet)

foreach(room support model io induce cluster score study report job)
    add_subdirectory(src/${room})
endforeach()

# In a unity build, files are joined only with others of their own room.
set_target_properties(circlet PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources circlet SOURCES)
foreach(source IN LISTS sources)
    if(source MATCHES ".*/src/([a-z]+)/")
        set(room ${CMAKE_MATCH_1})
        math(EXPR batch "0${files_in_${room}} / ${CMAKE_UNITY_BUILD_BATCH_SIZE}")
        math(EXPR files_in_${room} "0${files_in_${room}} + 1")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${room}${batch})
    endif()
endforeach()
