foreach(script bench_tables download_snap)
    add_test(NAME ${script}
             COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/${script}_test.py)
endforeach()
