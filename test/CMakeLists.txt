find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS unit_test_framework)
find_package(TBB REQUIRED CONFIG)
find_package(fmt REQUIRED CONFIG)

add_subdirectory(support)

# One Boost.Test program, which may look inside the library.
function(circlet_test_suite name)
    add_executable(test_${name} ${ARGN})
    target_link_libraries(test_${name} PRIVATE circlet_test_support)
    circlet_compile_options(test_${name})
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

foreach(suite core io induce cluster score study bgl)
    add_subdirectory(${suite})
endforeach()
