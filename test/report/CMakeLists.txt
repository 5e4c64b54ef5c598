foreach(group Markup Browser PublicData)
    add_test(NAME report.${group} COMMAND Python3::Interpreter
        ${CMAKE_CURRENT_SOURCE_DIR}/page_test.py $<TARGET_FILE:circlet_program>
        ${PROJECT_SOURCE_DIR}/datasets ${CIRCLET_SHARED_DATA} ${group})
    set_tests_properties(report.${group} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
