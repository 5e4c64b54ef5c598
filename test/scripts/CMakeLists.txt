foreach(script bench_tables download_snap)
    add_test(NAME ${script}
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.py)
endforeach()
add_test(NAME reproduce_paper
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/reproduce_paper_test.py
                 $<TARGET_FILE:circlet_program>)

find_program(CIRCLET_SYSTEM_PYTHON python3 HINTS /usr/bin)
if(CIRCLET_SYSTEM_PYTHON)
    add_test(NAME survey COMMAND ${CIRCLET_SYSTEM_PYTHON}
        ${CMAKE_CURRENT_SOURCE_DIR}/survey_test.py ${PROJECT_BINARY_DIR})
    set_tests_properties(survey PROPERTIES SKIP_RETURN_CODE 77)
endif()
