find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS unit_test_framework)
find_package(TBB REQUIRED CONFIG)
find_package(fmt REQUIRED CONFIG)
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)

set(CIRCLET_SHARED_DATA ${PROJECT_SOURCE_DIR}/../shared/data
    CACHE PATH "Public data for the tests; those that need it are skipped when it is absent")

add_subdirectory(support)

# One Boost.Test program, which may look inside the library.
function(circlet_test_suite name)
    add_executable(test_${name} ${ARGN})
    target_link_libraries(test_${name} PRIVATE circlet_test_support)
    circlet_compile_options(test_${name})
    # Optimising Boost.Test's macros takes far longer than running them. The sanitizers use a shared
    # library, or the linker would give it these unoptimised copies of templates too.
    target_compile_options(test_${name} PRIVATE $<$<CONFIG:Release,Sanitize>:-O0>)
    set(registration ${CMAKE_CURRENT_BINARY_DIR}/register_${name}.cmake)
    file(GENERATE OUTPUT ${registration} CONTENT
        "include([[${PROJECT_SOURCE_DIR}/test/support/register_suite.cmake]])
         register_suite(${name} [[$<TARGET_FILE:test_${name}>]])\n")
    set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${registration})
endfunction()

foreach(suite core read write induce cluster score study job bgl docs scripts command report)
    add_subdirectory(${suite})
endforeach()

option(CIRCLET_FUZZ "Build the libFuzzer targets, which need Clang" OFF)
if(CIRCLET_FUZZ)
    add_subdirectory(fuzz)
endif()

if(TARGET circlet_mpi)
    add_subdirectory(mpi)
endif()
