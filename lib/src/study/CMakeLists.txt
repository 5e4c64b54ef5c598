target_sources(circlet PRIVATE
    cascade_checks.cpp
    chance.cpp
    choose_resolution.cpp
    compare.cpp
    ego_networks.cpp
    consensus.cpp
    explain.cpp
    find_communities.cpp
    histogram.cpp
    label_words.cpp
    overlap.cpp
    planted_fit.cpp
    sweep.cpp
)
