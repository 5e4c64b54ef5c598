circlet_test_suite(read
    arrays_test.cpp
    cascades_test.cpp
    circles_test.cpp
    exchange_test.cpp
    files_test.cpp
    graphs_test.cpp
    number_rows_test.cpp
    partitions_test.cpp
    reading.cpp
    sets_test.cpp
    shared_data_test.cpp
    strengths_test.cpp
    table_cells_test.cpp
    tables_test.cpp
    wide_tables_test.cpp
    workbooks_test.cpp
)

# The tests make their own archives.
target_include_directories(test_read SYSTEM PRIVATE ${CIRCLET_archive_INCLUDE_DIR})
target_link_libraries(test_read PRIVATE ${CIRCLET_archive_LIBRARY})
