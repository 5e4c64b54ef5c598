circlet_test_suite(write writers.cpp)
