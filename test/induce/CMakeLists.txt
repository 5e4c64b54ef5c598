circlet_test_suite(evidence evidence_test.cpp)
