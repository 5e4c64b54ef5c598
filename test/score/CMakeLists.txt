circlet_test_suite(score agreement_test.cpp explain_test.cpp plain_scores.cpp scores_test.cpp)
circlet_test_suite(estimates estimates_test.cpp)
