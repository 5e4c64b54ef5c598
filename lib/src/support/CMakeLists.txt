target_sources(circlet PRIVATE
    buffer.cpp
    checks.cpp
    for_each_range.cpp
    grouping.cpp
    memory.cpp
    message.cpp
    system.cpp
    unicode.cpp
    wide_vectors.cpp
    wording.cpp
    workers.cpp
)
