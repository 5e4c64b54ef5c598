target_sources(circlet PRIVATE
    circle_index.cpp
    circle_source.cpp
    derived_rows.cpp
    edge_stream.cpp
)
