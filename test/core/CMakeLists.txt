circlet_test_suite(core core_test.cpp system_test.cpp)
