cmake_minimum_required(VERSION 3.25)
project(circlet VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Community detection from social circles, on Boost.Graph")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

option(CIRCLET_INSTALL "Give circlet install rules" ${PROJECT_IS_TOP_LEVEL})

include(GNUInstallDirs)
include(cmake/compile_options.cmake)
include(cmake/private_libraries.cmake)
add_subdirectory(lib)

if(PROJECT_IS_TOP_LEVEL)
    if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
        file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
        set(CMAKE_INSTALL_RPATH $ORIGIN/${to_libraries})
    endif()
    add_subdirectory(apps)
    option(BUILD_TESTING "Build the tests" ON)
    if(BUILD_TESTING)
        enable_testing()
        add_subdirectory(test)
    endif()
    include(cmake/debian_package.cmake)
endif()

if(CIRCLET_INSTALL)
    include(cmake/install.cmake)
endif()
