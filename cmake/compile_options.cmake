# Flags for our own targets. They are private, so that no consumer inherits them.
function(circlet_compile_options target)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    # A fused multiply-add rounds differently, and results must not depend on the processor.
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -ffp-contract=off -fno-math-errno)
    # At -O3, g++ 12 sees an overlap that is not there in `"text" + std::string(...)`.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13
       AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-O3")
        target_compile_options(${target} PRIVATE -Wno-restrict)
    endif()
    # In a unity build, one file's names would seem to shadow another's, and g++ takes each source
    # for a header, which must not use an anonymous namespace.
    if(NOT CMAKE_UNITY_BUILD)
        target_compile_options(${target} PRIVATE -Wshadow)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
endfunction()
