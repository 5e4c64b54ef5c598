target_sources(circlet PRIVATE
    aggregate.cpp
    budget.cpp
    connect.cpp
    engine.cpp
    ground.cpp
    hierarchy.cpp
    level_rows.cpp
    mover.cpp
    outer_arcs.cpp
    quality.cpp
    recombine.cpp
    search.cpp
    splinters.cpp
    start.cpp
    trail.cpp
    twins.cpp
)
