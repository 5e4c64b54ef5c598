target_sources(circlet PRIVATE
    buffer.cpp
    grouping.cpp
    memory.cpp
    network.cpp
    partition.cpp
    split_source.cpp
    twin_classes.cpp
    workers.cpp
)
