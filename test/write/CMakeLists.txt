circlet_test_suite(write edge_stream.cpp writers.cpp)
