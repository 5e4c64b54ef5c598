target_sources(circlet PRIVATE
    cascade_checks.cpp
    chance.cpp
    chance_shuffles.cpp
    choose_resolution.cpp
    compare.cpp
    consensus.cpp
    find_communities.cpp
    mix_networks.cpp
    planted_fit.cpp
    run_pool.cpp
    shuffle_evidence.cpp
    sweep.cpp
    two_mode.cpp
)
