circlet_test_suite(study certainty_test.cpp chance_test.cpp choosing_test.cpp experiment_test.cpp meaning_test.cpp)
