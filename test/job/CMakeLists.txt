circlet_test_suite(job direction_test.cpp jobs_test.cpp limits_test.cpp message_test.cpp)
