circlet_test_suite(job jobs_test.cpp limits_test.cpp message_test.cpp)
