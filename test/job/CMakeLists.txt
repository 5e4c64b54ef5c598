circlet_test_suite(job direction_test.cpp jobs_test.cpp large_circles_test.cpp
    limits_test.cpp message_test.cpp)
target_include_directories(test_job SYSTEM PRIVATE ${CIRCLET_json_INCLUDE_DIR})
