circlet_test_suite(evidence evidence_test.cpp)
circlet_test_suite(circles circles_test.cpp joins_test.cpp)
