target_sources(circlet PRIVATE
    chance.cpp
    compare.cpp
    ego_networks.cpp
    find_communities.cpp
    histogram.cpp
    sweep.cpp
)
