target_sources(circlet PRIVATE
    cascade_checks.cpp
    chance.cpp
    choose_resolution.cpp
    compare.cpp
    consensus.cpp
    ego_networks.cpp
    explain.cpp
    find_communities.cpp
    histogram.cpp
    label_words.cpp
    mix_networks.cpp
    overlap.cpp
    planted_fit.cpp
    run_pool.cpp
    sweep.cpp
)
