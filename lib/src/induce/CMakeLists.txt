target_sources(circlet PRIVATE
    edge_stream.cpp
)
