target_sources(circlet PRIVATE
    cascade_source.cpp
    circle_graph.cpp
    circle_index.cpp
    circle_source.cpp
    derived_rows.cpp
    edge_stream.cpp
    evidence.cpp
    joined_rows.cpp
    large_circles.cpp
    low_rank.cpp
    mixed_source.cpp
    row_sample.cpp
    similar_members.cpp
    similarity_join.cpp
    small_circles.cpp
    tally_form.cpp
)
