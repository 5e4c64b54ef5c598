target_sources(circlet PRIVATE
    checks.cpp
    class_shares.cpp
    buffer.cpp
    graph_errors.cpp
    grouping.cpp
    memory.cpp
    network.cpp
    partition.cpp
    split_source.cpp
    twin_classes.cpp
    vertex_numbering.cpp
    workers.cpp
)
