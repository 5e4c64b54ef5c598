circlet_test_suite(cluster
    controls_test.cpp
    determinism_test.cpp
    events_test.cpp
    known_answers_test.cpp
    public_data_test.cpp
    twins_test.cpp
)
