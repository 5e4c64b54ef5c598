target_sources(circlet PRIVATE
    cascade_source.cpp
    circle_graph.cpp
    circle_index.cpp
    circle_source.cpp
    derived_rows.cpp
    edge_stream.cpp
    evidence.cpp
    mixed_source.cpp
    row_sample.cpp
)
