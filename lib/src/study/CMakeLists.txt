target_sources(circlet PRIVATE
    chance.cpp
    compare.cpp
    find_communities.cpp
    histogram.cpp
    sweep.cpp
)
