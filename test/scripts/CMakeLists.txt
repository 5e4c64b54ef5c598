foreach(script bench_tables download_snap)
    add_test(NAME ${script}
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.py)
endforeach()
add_test(NAME reproduce_paper
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/reproduce_paper_test.py
                 $<TARGET_FILE:circlet_program>)
