# Flags for our own targets. They are private, so that no consumer inherits them.
function(circlet_compile_options target)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    # A fused multiply-add rounds differently, and results must not depend on the processor.
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -ffp-contract=off -fno-math-errno)
    # In a unity build, one file's names would seem to shadow another's.
    if(NOT CMAKE_UNITY_BUILD)
        target_compile_options(${target} PRIVATE -Wshadow)
    endif()
endfunction()
