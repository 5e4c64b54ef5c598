circlet_test_suite(study experiment_test.cpp)
