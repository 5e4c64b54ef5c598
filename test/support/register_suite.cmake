# Read by CTest. It registers a Boost.Test program as one test, and its cases that need the shared
# data as a second, which CTest reports as skipped when the data is absent.
function(register_suite name program)
    execute_process(COMMAND ${program} --list_labels OUTPUT_VARIABLE labels ERROR_VARIABLE labels)
    if(NOT labels MATCHES "shared_data")
        add_test(${name} ${program})
        return()
    endif()
    add_test(${name} ${program} --run_test=!@shared_data)
    add_test(${name}_shared_data ${program} --run_test=@shared_data --log_level=test_suite)
    set_tests_properties(${name}_shared_data PROPERTIES
        LABELS shared_data SKIP_REGULAR_EXPRESSION "the shared data is absent")
endfunction()
