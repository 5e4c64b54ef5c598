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
# An object of its own, so that the benchmark of many cores can link another in its place.
set_source_files_properties(workers.cpp TARGET_DIRECTORY circlet
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
