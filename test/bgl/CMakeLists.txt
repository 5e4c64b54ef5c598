circlet_test_suite(bgl
    compact_graph_test.cpp
    direction_test.cpp
    graph_circles_test.cpp
    graph_types_test.cpp
    induce_graph_test.cpp
    known_answers_test.cpp
    progress_test.cpp
    quotient_test.cpp
    two_mode_test.cpp
    visitor_test.cpp
)

add_library(test_misuse OBJECT misuse.cpp)
target_link_libraries(test_misuse PRIVATE circlet::circlet)
circlet_compile_options(test_misuse)

# Passes if the misuse gives exactly one error, and that error holds `message`.
function(circlet_misuse name message)
    set(includes $<TARGET_PROPERTY:test_misuse,INCLUDE_DIRECTORIES>)
    add_test(NAME misuse_${name} COMMAND_EXPAND_LISTS
        COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only "-I$<JOIN:${includes},;-I>"
                -DMISUSE_${name} ${CMAKE_CURRENT_SOURCE_DIR}/misuse.cpp)
    set_tests_properties(misuse_${name} PROPERTIES
        LABELS compiles ENVIRONMENT LC_ALL=C
        PASS_REGULAR_EXPRESSION "error: [^\n]*${message}"
        FAIL_REGULAR_EXPRESSION "error: .*error: ")
endfunction()

circlet_misuse(no_vertex_list "must be a VertexListGraph")
circlet_misuse(no_edge_list "must be an EdgeListGraph")
circlet_misuse(missing_index "pass an index map")
circlet_misuse(swapped_maps "from edges to numbers")
circlet_misuse(bare_vector "make_iterator_property_map")
circlet_misuse(constant_labels "must be a writable property map")
circlet_misuse(wrong_handler "finish_level must be public and take the event and the graph")
circlet_misuse(wrong_return "must return void or circlet::control")
circlet_misuse(integer_weights "would truncate")
