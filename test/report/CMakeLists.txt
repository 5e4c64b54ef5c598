circlet_test_suite(report library_test.cpp)

# add_report_test(NAME PYTHON TESTS...): some of unittest's TESTS. Where they need a browser, it is
# the one called NAME.
function(add_report_test name python)
    add_test(NAME report.${name} COMMAND ${python} -B -m unittest ${ARGN}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set(environment CIRCLET=$<TARGET_FILE:circlet_program>
        CIRCLET_SHARED_DATA=${CIRCLET_SHARED_DATA} CIRCLET_BROWSER=${name})
    set_tests_properties(report.${name} PROPERTIES
        ENVIRONMENT "${environment}" SKIP_REGULAR_EXPRESSION "OK \\(skipped=")
endfunction()

add_report_test(markup Python3::Interpreter
    markup_test.Content markup_test.Pictures markup_test.Privacy)
# The rest would only take longer under a sanitizer, and show it nothing new.
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
    return()
endif()
add_report_test(large Python3::Interpreter markup_test.Large)
add_report_test(public_data Python3::Interpreter markup_test.PublicData)

function(has_websocket result python)
    execute_process(COMMAND ${python} -c "import websocket" RESULT_VARIABLE failed ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(CIRCLET_BROWSER_PYTHON python3 VALIDATOR has_websocket
             DOC "A Python with websocket-client, to drive browsers")
if(CIRCLET_BROWSER_PYTHON)
    add_report_test(chromium ${CIRCLET_BROWSER_PYTHON} browser_test)
    add_report_test(firefox ${CIRCLET_BROWSER_PYTHON} browser_test)
else()
    message(STATUS "No Python has websocket-client, so the report is not tested in a browser")
endif()
