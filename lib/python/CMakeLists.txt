# pip starts here. The project's own build comes here only with CIRCLET_PYTHON.
cmake_minimum_required(VERSION 3.25)
project(circlet_python LANGUAGES CXX)

option(CIRCLET_USE_INSTALLED "Link an installed circlet, rather than compile it" OFF)
if(CIRCLET_USE_INSTALLED)
    find_package(circlet ${SKBUILD_PROJECT_VERSION} EXACT REQUIRED)
    include(../../cmake/compile_options.cmake)
elseif(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(../.. circlet EXCLUDE_FROM_ALL)
    get_target_property(circlet_VERSION circlet VERSION)
endif()

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir
                OUTPUT_VARIABLE nanobind_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(nanobind 2.5 REQUIRED CONFIG)

nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS
    native/ids.cpp
    native/inputs.cpp
    native/jobs.cpp
    native/module.cpp
)
target_link_libraries(_native PRIVATE circlet::circlet)
target_compile_definitions(_native PRIVATE CIRCLET_VERSION="${circlet_VERSION}")
# Another module in the process may hold another version of the library.
target_link_options(_native PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(_native PROPERTIES UNITY_BUILD ON INSTALL_RPATH_USE_LINK_PATH ON)
circlet_compile_options(_native)

if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS _native DESTINATION circlet)
    install(FILES _circlet_networkx.py DESTINATION .)
else()
    # The package, for PYTHONPATH.
    set(package ${circlet_BINARY_DIR}/python/circlet)
    set_target_properties(_native PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package})
    file(MAKE_DIRECTORY ${package})
    file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/circlet circlet/*.py)
    foreach(module IN LISTS modules)
        file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/circlet/${module} ${package}/${module} SYMBOLIC)
    endforeach()
endif()
