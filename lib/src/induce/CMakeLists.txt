target_sources(circlet PRIVATE
    circle_index.cpp
    circle_source.cpp
    edge_stream.cpp
)
