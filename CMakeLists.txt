cmake_minimum_required(VERSION 3.25)
project(circlet VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Community detection from social circles, on Boost.Graph")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/compile_options.cmake)
add_subdirectory(lib)

if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(apps)
    include(CTest)
    if(BUILD_TESTING)
        add_subdirectory(test)
    endif()
endif()
