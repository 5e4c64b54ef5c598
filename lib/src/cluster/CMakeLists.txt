target_sources(circlet PRIVATE
    splinters.cpp
    aggregate.cpp
    budget.cpp
    connect.cpp
    engine.cpp
    ground.cpp
    hierarchy.cpp
    level_rows.cpp
    mover.cpp
    quality.cpp
    recombine.cpp
    search.cpp
    start.cpp
    trail.cpp
    twins.cpp
)
